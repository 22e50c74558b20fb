#include "core/document/level_edits.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/select/navigation.h"
#include "editor/render/picking.h"

#include <QAction>
#include <QMouseEvent>

namespace trichord {
namespace {

constexpr double kGridStep = 16;
constexpr Rgba kSelected{255, 176, 32};
constexpr Rgba kSelectedSubtractive{255, 92, 120};
/// Tints are layered, and each layer is slow to draw, so a large selection has edges only.
constexpr std::size_t kMostTintedBrushes = 32;
/// A larger one has a single box.
constexpr std::size_t kMostOutlinedBrushes = 2000;

Scene highlight(const Workspace& workspace) {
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
    for (const Marker& marker : workspace.markers()) {
        if (selection.entities.contains(marker.entity)) {
            scene.outline(marker.bounds().grown(1), {kSelected, 2, true});
        }
    }
    return scene;
}

template <typename Key>
void toggle(std::set<Key>& set, Key key) {
    if (key && set.erase(key) == 0) {
        set.insert(key);
    }
}

void selectAt(EditorContext& context, const QMouseEvent& click) {
    Workspace& workspace = context.workspace;
    const Camera& camera = context.view.camera();
    const PickRay ray{camera.position, camera.directionAt(toVec2(click.position()), context.view.size())};
    Selection selection = click.modifiers().testFlag(Qt::ControlModifier) ? workspace.selection() : Selection();
    if (const auto picked = pick(workspace.level(), context.builds.compiled(), workspace.markers(), ray)) {
        toggle(selection.entities, picked->entity);
        toggle(selection.brushes, picked->brush);
    }
    workspace.select(std::move(selection));
}

void deleteSelected(EditorContext& context) {
    const Selection doomed = withContents(context.workspace.level(), context.workspace.selection());
    const Result<> deleted = context.workspace.document().edit(
        "Delete", [&](Project& draft) { return deleteSelection(draft.level, doomed); });
    if (!deleted) {
        context.log.add({"Edit", deleted.error()});
    }
}

/// Arrows follow the level's axes that lie nearest to the camera's.
std::optional<Vec3> nudgeDirection(int key, const Camera& camera) {
    const Vec3 ahead = glm::round(Camera::at({}, std::round(camera.yaw() / 90) * 90, 0).forward);
    const Vec3 up(0, 0, 1);
    switch (key) {
    case Qt::Key_Up:
        return ahead;
    case Qt::Key_Down:
        return -ahead;
    case Qt::Key_Right:
        return glm::cross(ahead, up);
    case Qt::Key_Left:
        return glm::cross(up, ahead);
    case Qt::Key_PageUp:
        return up;
    case Qt::Key_PageDown:
        return -up;
    default:
        return std::nullopt;
    }
}

/// True if it used the event.
bool nudge(EditorContext& context, QEvent& event) {
    if (event.type() != QEvent::KeyPress || context.workspace.selection().empty()) {
        return false;
    }
    const auto& key = static_cast<QKeyEvent&>(event);
    const std::optional<Vec3> direction = nudgeDirection(key.key(), context.view.camera());
    if (!direction) {
        return false;
    }
    Document& document = context.workspace.document();
    // A held key is one step to undo.
    if (!key.isAutoRepeat()) {
        document.endMerge();
    }
    const Selection moving = withContents(context.workspace.level(), context.workspace.selection());
    const Result<> moved = document.edit(
        "Move", [&](Project& draft) { return moveSelection(draft.level, moving, *direction * kGridStep); }, "nudge");
    if (!moved) {
        context.log.add({"Edit", moved.error()});
    }
    return true;
}

class SelectPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        Navigation& navigation = m_navigation.emplace(context);
        keep(navigation.clicked.connect([&context](const QMouseEvent& click) { selectAt(context, click); }));
        keep(context.modes.add(
            {.id = "select",
             .hint = "Click: select  ·  Right drag: look, with WASD QE to fly  ·  Left drag: drive  ·  "
                     "Middle drag: pan  ·  Alt+drag: orbit  ·  F: frame  ·  Arrows, PgUp, PgDn: move",
             .handle = [&](QEvent& event) { return navigation.handle(event) || nudge(context, event); },
             .leave = [&navigation] { navigation.release(); }}));

        for (Signal<>* signal : {&context.workspace.selectionChanged, &context.workspace.levelChanged}) {
            keep(signal->connect([this, &context] { m_highlight = highlight(context.workspace); }));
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
                                  .update = needsSelection}));
        keep(context.actions.add({.id = "edit.deselect",
                                  .text = "Select &None",
                                  .menu = "&Edit",
                                  .section = 25,
                                  .shortcuts = {Qt::Key_Escape},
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
                                      }}));
        return {};
    }

private:
    std::optional<Navigation> m_navigation;
    Scene m_highlight;
};

} // namespace

PluginSource selectPlugin() {
    return linkedPlugin<SelectPlugin>({"select", TRICHORD_VERSION, kPluginApiVersion, {"viewport"}});
}

} // namespace trichord
