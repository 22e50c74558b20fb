#pragma once

#include "editor/api/editor_context.h"
#include "editor/plugins/outliner/outliner_rows.h"

// What the Outliner's gestures and the menus do. Each is at most one undo step, and a refusal is shown to the user.
namespace trichord {

/// The result of `change` becomes the selection.
bool organiseLevel(EditorContext& context, std::string label, FunctionRef<Result<Selection>(Level&)> change);
/// The same, for a change that keeps the selection.
bool arrangeLevel(EditorContext& context, std::string label, FunctionRef<Result<>(Level&)> change);

/// The new layer becomes the current one. No id if it was refused.
EntityId addNumberedLayer(EditorContext& context);
void makeCurrentLayer(EditorContext& context, EntityId layer);
/// A layer's switches are saved with the level; those of anything else last until it is closed.
void toggleHiddenOrLocked(EditorContext& context, const ObjectRef& object, bool hiding);

/// Moves the selection into the layer or group that the row is, or is in.
void moveSelectionToRow(EditorContext& context, RowKey row);
/// Puts the selected layer, or the selected CSG steps, before a row of the same kind; with the root, last.
void reorderBeforeRow(EditorContext& context, OutlinerView view, RowKey row);

[[nodiscard]] std::vector<Action> organiseActions(EditorContext& context);

} // namespace trichord
