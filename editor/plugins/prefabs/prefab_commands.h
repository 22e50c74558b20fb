#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// Empty while the level has no folder.
[[nodiscard]] std::filesystem::path prefabFolderOf(const EditorContext& context);

/// Asks for a name. Returns the file, or nothing if it was not saved.
std::filesystem::path saveSelectionAsPrefab(EditorContext& context);

/// Against what shows at a point of the screen, or in the middle of the active view. False if no view is there.
bool placePrefabAt(EditorContext& context, const std::filesystem::path& file, std::optional<QPoint> global);

} // namespace trichord
