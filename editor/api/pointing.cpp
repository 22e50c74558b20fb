#include "editor/api/pointing.h"

#include "editor/api/input.h"

namespace trichord {

const PickIndex& pickIndexOf(const EditorContext& context) {
    static PickIndex index;
    index.update(context.workspace.level());
    return index;
}

PointerRay rayInView(const EditorContext& context, QPointF position) {
    const Camera& camera = context.view.camera();
    return {camera.position, camera.directionAt(toVec2(position), context.view.size())};
}

std::optional<PointerRay> rayOnScreen(const EditorContext& context, QPoint global) {
    const QWidget* view = context.view.widget;
    if (view == nullptr || !view->isVisible() || !view->rect().contains(view->mapFromGlobal(global))) {
        return std::nullopt;
    }
    return rayInView(context, view->mapFromGlobal(global));
}

void reportEdit(EditorContext& context, const Result<>& result) {
    if (!result) {
        context.log.add({"Edit", result.error()});
    }
}

} // namespace trichord
