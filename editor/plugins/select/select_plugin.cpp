#include "core/authoring/brush_shape.h"
#include "core/document/level_edits.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/select/tools.h"

#include <QAction>

namespace trichord {
namespace {

constexpr Rgba kSelected{255, 176, 32};
constexpr Rgba kSelectedSubtractive{255, 92, 120};
/// Tints are layered, and each layer is slow to draw, so a large selection has edges only.
constexpr std::size_t kMostTintedBrushes = 32;
/// A larger one has a single box.
constexpr std::size_t kMostOutlinedBrushes = 2000;

Scene highlight(const EditorContext& context) {
    const Workspace& workspace = context.workspace;
    const Level& level = workspace.level();
    const Selection selection = withContents(level, workspace.selection());
    Scene scene;
    if (selection.brushes.size() > kMostOutlinedBrushes) {
        scene.outline(workspace.selectionBounds(), {kSelected, 2, true});
        return scene;
    }
    for (const BrushId id : selection.brushes) {
        const Brush& brush = *level.brushes.find(id);
        const Rgba colour = isSubtractive(*level.entities.find(brush.owner)) ? kSelectedSubtractive : kSelected;
        for (const std::vector<Vec3>& polygon : brushPolygons(brush)) {
            scene.outline(polygon, {colour, 2, true});
            if (selection.brushes.size() <= kMostTintedBrushes) {
                scene.tint(polygon, colour.faded(0.12));
            }
        }
    }
    for (const EntityId id : selection.entities) {
        if (const Box bounds = context.editing.index().boundsOfObject({id}); !bounds.empty()) {
            scene.outline(bounds.grown(1), {kSelected, 2, true});
        }
    }
    for (const FaceRef& face : workspace.selection().faces) {
        if (const BrushShape shape = shapeOf(*level.brushes.find(face.brush)); face.face < shape.polygons.size()) {
            scene.outline(shape.polygons[face.face], {kSelected, 2, true});
            scene.tint(shape.polygons[face.face], kSelected.faded(0.2));
        }
    }
    return scene;
}

class SelectPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.modes.add(
            {.id = "select",
             .hint = "Click: select  ·  Ctrl+click: toggle  ·  Shift+click: face  ·  Ctrl+wheel: drill  ·  "
                     "Right drag: look, with WASD to fly  ·  Middle drag: pan  ·  Arrows, PgUp, PgDn: move",
             .handle = [&context](QEvent& event) { return handleSelectEvent(context, event); },
             .text = "Select",
             .icon = ":/icons/tool_select.svg",
             .shortcuts = {Qt::Key_Q},
             .trenchBroomShortcuts = QList<QKeySequence>{Qt::SHIFT | Qt::Key_Escape},
             .everyPane = true,
             .click = [&context](const PanePointer& pointer) { selectByClick(context, pointer); },
             .drag = [&context](const PanePointer& start) { return startSelectDrag(context, start); },
             .trenchBroomHint =
                 "Drag: draw a brush, or move the selection (Alt: vertical, Ctrl: a copy)  ·  Shift+drag: extrude  ·  "
                 "Ctrl+click: toggle  ·  Shift+click: face  ·  WASD: fly"}));
        for (Registration& added : addGizmos(context)) {
            keep(std::move(added));
        }
        for (Action& action : selectionActions(context)) {
            keep(context.actions.add(std::move(action)));
        }

        for (Signal<>* signal : {&context.workspace.selectionChanged, &context.workspace.levelChanged}) {
            keep(signal->connect([this, &context] { m_highlight = highlight(context); }));
        }
        keep(context.overlays.add({.id = "selection", .draw = [this, &context](Scene& scene) {
                                       if (!context.inGameView()) {
                                           scene.append(m_highlight);
                                       }
                                   }}));

        const auto needsSelection = [&context](QAction& action) {
            action.setEnabled(!context.workspace.selection().empty() && !context.inGameView());
        };
        keep(context.actions.add({.id = "edit.frame",
                                  .text = "&Frame Selection",
                                  .menu = "&Edit",
                                  .section = 25,
                                  .shortcuts = {Qt::Key_F},
                                  .help = "Move the camera until the selection fills the view",
                                  .run = [&context] { context.frameSelection(); },
                                  .update = needsSelection,
                                  .trenchBroomShortcuts = QList<QKeySequence>{Qt::CTRL | Qt::Key_U},
                                  .inContextMenu = true}));
        keep(context.actions.add({.id = "edit.deselect",
                                  .text = "Select &None",
                                  .menu = "&Edit",
                                  .section = 25,
                                  .shortcuts = {Qt::Key_Escape},
                                  .help = "Deselect everything",
                                  .run = [&context] { context.workspace.select({}); },
                                  .update = needsSelection}));
        keep(context.actions.add({.id = "edit.delete",
                                  .text = "&Delete",
                                  .menu = "&Edit",
                                  .section = 25,
                                  .shortcuts = {Qt::Key_Delete},
                                  .help = "Delete the selected entities and brushes",
                                  .run = [&context] { deleteSelected(context); },
                                  .update =
                                      [&context, needsSelection](QAction& action) {
                                          needsSelection(action);
                                          // In a table, the key must not reach a level selection that is out of mind.
                                          action.setEnabled(action.isEnabled() && !context.workspace.selectedRow());
                                      },
                                  .inContextMenu = true}));
        return {};
    }

private:
    Scene m_highlight;
};

} // namespace

void deleteSelected(EditorContext& context) {
    const Selection doomed = withContents(context.workspace.level(), context.workspace.selection());
    context.editing.report(context.workspace.document().edit(
        "Delete", [&](Project& draft) { return deleteSelection(draft.level, doomed); }));
}

PluginSource selectPlugin() {
    return linkedPlugin<SelectPlugin>({"select", TRICHORD_VERSION, kPluginApiVersion, {"viewport"}});
}

} // namespace trichord
