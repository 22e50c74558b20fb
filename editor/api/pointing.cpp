#include "editor/api/pointing.h"

#include "editor/api/input.h"

namespace trichord {

const PickIndex& pickIndexOf(const EditorContext& context) {
    return context.editing.index();
}

PointerRay rayInView(const EditorContext& context, QPointF position) {
    const Camera& camera = context.view.camera();
    return {camera.position, camera.directionAt(toVec2(position), context.view.size())};
}

std::optional<PointerRay> rayOnScreen(const EditorContext& context, QPoint global) {
    const std::optional<PanePointer> pointer = context.view.pointerAt(global);
    return pointer ? std::optional(pointer->ray()) : std::nullopt;
}

void reportEdit(EditorContext& context, const Result<>& result) {
    if (!result) {
        context.log.add({"Edit", result.error()});
    }
}

} // namespace trichord
