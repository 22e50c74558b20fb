#pragma once

#include "editor/api/editor_context.h"

class QModelIndex;

// Carries things to the `DropHandler`s, whether they come from a browser or from another program.
namespace trichord {

class TileView;

/// The handler that would take it there, if any. The panes show its preview until the next call; with no pointer the
/// drag has left them.
const DropHandler* offerDrop(EditorContext& context, const QMimeData* data, const std::optional<PanePointer>& pointer);
/// False if no handler took it.
bool dropInPane(EditorContext& context, const QMimeData& data, const PanePointer& pointer);

/// Lets the tiles be dragged into any pane, as data of that type.
void carryTilesToPanes(TileView& tiles, EditorContext& context, const QString& mimeType,
                       const std::function<QByteArray(const QModelIndex&)>& dataOf);

} // namespace trichord
