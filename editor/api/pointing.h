#pragma once

#include "core/authoring/pick_index.h"
#include "editor/api/editor_context.h"

// For tools that point at the level's faces.
namespace trichord {

[[nodiscard]] const PickIndex& pickIndexOf(const EditorContext& context);
[[nodiscard]] PointerRay rayInView(const EditorContext& context, QPointF position);
/// Nothing unless a pane is at that place on the screen.
[[nodiscard]] std::optional<PointerRay> rayOnScreen(const EditorContext& context, QPoint global);
/// Logs why it failed, if it did.
void reportEdit(EditorContext& context, const Result<>& result);

} // namespace trichord
