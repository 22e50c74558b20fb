#include "core/authoring/copying.h"
#include "core/authoring/surfaces.h"
#include "core/authoring/transform.h"
#include "editor/api/brush_tool.h"
#include "editor/plugins/select/tools.h"

#include <QKeyEvent>

namespace trichord {
namespace {

/// The level's axis along a face that looks most like the arrow.
Vec3 wayAlongFace(int key, const Camera& camera, const Vec3& normal) {
    // On a floor or a ceiling that is seen from the side, up the screen is away or nearer.
    const Vec3 up = camera.up + camera.forward * (0.01 * glm::dot(normal, camera.up));
    Vec3 way = key == Qt::Key_Left || key == Qt::Key_Right ? camera.right() : up;
    way[dominantAxis(normal)] = 0;
    const int axis = dominantAxis(way);
    Vec3 unit(0);
    unit[axis] = (way[axis] < 0) == (key == Qt::Key_Left || key == Qt::Key_Down) ? 1 : -1;
    return unit;
}

void nudgeTextures(EditorContext& context, int key, double distance) {
    const FaceRefs faces = context.workspace.selection().faces;
    const FaceRef first = *faces.begin();
    const Vec3 normal = planeOf(context.workspace.level().brushes.find(first.brush)->faces[first.face]).normal;
    const Vec3 offset = wayAlongFace(key, context.view.pane().camera, normal) * distance;
    context.editing.report(context.workspace.document().edit(
        "Slide texture", [&](Project& draft) { return slideSurfaces(draft.level, faces, offset); }, "nudge"));
}

void duplicateAlong(EditorContext& context, const Vec3& way) {
    const Selection selection = context.workspace.selection();
    const double grid = context.editing.options().grid;
    const double length = std::abs(glm::dot(boundsOfSelected(context).size(), way));
    const Affine beside = Affine::translation(way * (std::max(std::ceil(length / grid), 1.0) * grid));
    editBrushes(context, "Duplicate", [&](Level& level) {
        return duplicateSelection(level, selection).and_then([&](const Selection& copy) {
            return transformSelection(level, copy, beside, context.editing.options().textureLock)
                .map([&](const TransformReport&) { return copy; });
        });
    });
}

} // namespace

bool nudgeSelected(EditorContext& context, const QKeyEvent& key) {
    const Selection& selection = context.workspace.selection();
    const std::optional<Vec3> direction = directionOfKey(key.key(), context.view.pane());
    if (!direction || selection.empty()) {
        return false;
    }
    // A held key is one step to undo.
    if (!key.isAutoRepeat()) {
        context.workspace.document().endMerge();
    }
    const double grid = context.editing.options().grid;
    if (!selection.faces.empty()) {
        if (key.key() == Qt::Key_PageUp || key.key() == Qt::Key_PageDown) {
            return false;
        }
        nudgeTextures(context, key.key(), key.modifiers().testFlag(Qt::ControlModifier) ? 1 : grid);
    } else if (key.modifiers().testFlag(Qt::ControlModifier)) {
        duplicateAlong(context, *direction);
    } else {
        transformSelected(context, "Move", Affine::translation(*direction * grid), "nudge");
    }
    return true;
}

} // namespace trichord
