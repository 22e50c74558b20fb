#include "editor/api/drops.h"

#include "editor/api/tile_view.h"
#include "editor/render/scene.h"

#include <QGuiApplication>
#include <QMimeData>

namespace trichord {

const DropHandler* offerDrop(EditorContext& context, const QMimeData* data, const std::optional<PanePointer>& pointer) {
    context.editing.dropPreview.reset();
    context.view.redraw();
    if (data == nullptr || !pointer || context.inGameView()) {
        return nullptr;
    }
    for (const auto& handler : context.dropHandlers.items()) {
        if (Scene preview;
            data->hasFormat(handler->mimeType) && (!handler->preview || handler->preview(*data, *pointer, preview))) {
            context.editing.dropPreview = std::make_shared<const Scene>(std::move(preview));
            return handler.get();
        }
    }
    return nullptr;
}

bool dropInPane(EditorContext& context, const QMimeData& data, const PanePointer& pointer) {
    const DropHandler* handler = offerDrop(context, &data, pointer);
    context.editing.dropPreview.reset();
    if (handler != nullptr) {
        pointer.pane->widget->setFocus();
        handler->drop(data, pointer);
    }
    return handler != nullptr;
}

void carryTilesToPanes(TileView& tiles, EditorContext& context, const QString& mimeType,
                       const std::function<QByteArray(const QModelIndex&)>& dataOf) {
    struct Cargo {
        QMimeData data;
        std::optional<PanePointer> pointer;
    };
    const auto cargo = std::make_shared<Cargo>();
    tiles.dragged = [&context, cargo, mimeType, dataOf](const QModelIndex& tile, std::optional<QPoint> global) {
        cargo->pointer = global ? context.view.pointerAt(*global) : std::nullopt;
        if (cargo->pointer) {
            cargo->pointer->modifiers = QGuiApplication::keyboardModifiers();
            cargo->data.setData(mimeType, dataOf(tile));
        }
        return offerDrop(context, &cargo->data, cargo->pointer) != nullptr;
    };
    tiles.dropped = [&context, cargo](const QModelIndex&, Qt::KeyboardModifiers modifiers) {
        if (const std::optional<PanePointer> at = cargo->pointer) {
            dropInPane(context, cargo->data, {at->pane, at->position, modifiers});
        }
    };
}

} // namespace trichord
