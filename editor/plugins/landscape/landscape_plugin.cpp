#include "editor/plugins/built_in.h"
#include "editor/plugins/landscape/landscape_panels.h"

#include <QAction>

namespace trichord {
namespace {

class LandscapePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        LandscapeTool& tool = m_tool.emplace(context);
        keep(context.stateChanged.connect([this] { followMode(); }));
        keep(context.modes.add(
            {.id = kLandscapeMode,
             .hint = "Click or drag: sculpt  ·  I raise, M lower, S smooth, C contour, H highest, R random, "
                     "T trees  ·  [ ]: radius  ·  G: points  ·  W: write",
             .handle = [&tool](QEvent& event) { return tool.handlePane(event); },
             .leave = [&tool] { tool.cancel(); },
             .text = "&Landscape",
             .icon = ":/icons/tool_landscape.svg",
             .shortcuts = {Qt::SHIFT | Qt::Key_M},
             .options = [&tool] { return makeLandscapeOptions(tool); },
             .everyPane = true,
             .toggles = true}));
        keep(context.overlays.add(
            {.id = "landscape", .draw = [&tool](Scene& scene) { drawLandscapeTool(tool, scene); }}));
        for (const LandscapeCommand& command : landscapeCommands()) {
            keep(context.actions.add({.id = command.id,
                                      .text = command.text,
                                      .menu = "Tools",
                                      .section = 70,
                                      .help = command.help,
                                      .run = [&tool, &command] { command.run(tool); },
                                      .update =
                                          [&tool, &command](QAction& action) {
                                              action.setEnabled(!tool.context.inGameView() &&
                                                                (!command.needsLandscape || tool.current() != nullptr));
                                          },
                                      .submenu = "Lan&dscapes"}));
        }
        return {};
    }

private:
    /// The panel comes and goes with the mode, so that it crowds no other's tab. It stays through play.
    void followMode() {
        EditorContext& context = m_tool->context;
        const bool wanted = m_tool->active() || (m_panel && context.inGameView());
        if (wanted && !m_panel) {
            m_panel =
                context.docks.add({.id = "landscape", .title = "Landscape", .behind = "outliner", .create = [this] {
                                       return makeLandscapePanel(*m_tool);
                                   }});
            context.showDock("landscape");
        } else if (!wanted && m_panel) {
            m_panel.reset();
            context.showDock("outliner");
        }
    }

    std::optional<LandscapeTool> m_tool;
    std::optional<Registration> m_panel;
};

} // namespace

PluginSource landscapePlugin() {
    return linkedPlugin<LandscapePlugin>({"landscape", TRICHORD_VERSION, kPluginApiVersion, {"select"}});
}

} // namespace trichord
