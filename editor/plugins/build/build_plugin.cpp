#include "core/authoring/csg_order.h"
#include "editor/plugins/build/brush_menu.h"
#include "editor/plugins/build/draw_options.h"
#include "editor/plugins/build/parameter_form.h"
#include "editor/plugins/build/tunnel_tool.h"
#include "editor/plugins/built_in.h"

namespace trichord {
namespace {

class BrushBuildPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        DrawTool& draw = m_draw.emplace(context);
        draw.install({.id = "draw",
                      .text = "&Draw Brush",
                      .shortcut = Qt::Key_B,
                      .hint = "Drag: draw the shape  ·  Then Alt: height  ·  Shift: square  ·  "
                              "Ctrl+drag: the opposite operation  ·  Esc: cancel",
                      .options = [&context, &draw] { return new DrawOptionsPanel(context.core, draw); }});
        draw.startLevel();
        keep(context.workspace.opened.connect([&draw] { draw.startLevel(); }));
        // The first landscape of an empty level changes its background.
        keep(context.workspace.terrainChanged.connect([&context, &draw] {
            const Level& level = context.workspace.level();
            if (level.brushes.empty() &&
                hasSolidBackground(level) != (draw.settings().operation == CsgOperation::Subtract)) {
                draw.startLevel();
            }
        }));
        const auto drawWhileSelecting = [&context, &draw](const PanePointer& start) {
            const bool draws = context.editing.options().keymap == Keymap::TrenchBroom &&
                               context.mode()->id == "select" && start.modifiers == Qt::NoModifier;
            return draws ? draw.lendDrag(start) : nullptr;
        };
        keep(context.dragStarters.add({.id = "draw", .start = drawWhileSelecting, .fallback = true}));

        TunnelTool& tunnel = m_tunnel.emplace(context);
        tunnel.install({.id = "tunnel",
                        .text = "&Tunnel",
                        .shortcut = Qt::SHIFT | Qt::Key_B,
                        .hint = "Click a wall of one room, then a wall of another  ·  In 2D, click their outlines  ·  "
                                "Esc: cancel",
                        .options = [&tunnel] {
                            return new ParameterForm(
                                TunnelTool::parameterSchema(), tunnel.parameters(),
                                [&tunnel](const ValueRecord& values) { tunnel.setParameters(values); });
                        }});

        for (Action& action : brushCommands(context)) {
            keep(context.actions.add(std::move(action)));
        }
        return {};
    }

private:
    std::optional<DrawTool> m_draw;
    std::optional<TunnelTool> m_tunnel;
};

} // namespace

PluginSource buildPlugin() {
    return linkedPlugin<BrushBuildPlugin>({"build", TRICHORD_VERSION, kPluginApiVersion, {"select"}});
}

} // namespace trichord
