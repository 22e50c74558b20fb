#pragma once

#include "editor/api/editor_context.h"
#include "importers/map/map_clipboard.h"

namespace trichord {

/// Empty while the level has no folder.
[[nodiscard]] std::filesystem::path prefabFolderOf(const EditorContext& context);

/// Asks for a name. Returns the file, or nothing if it was not saved.
std::filesystem::path saveSelectionAsPrefab(EditorContext& context);

[[nodiscard]] PrefabPlace prefabPlaceAt(const EditorContext& context, const PanePointer& pointer);
/// Selects it. Faults go to the log.
void addPrefab(EditorContext& context, const std::filesystem::path& file, const PrefabPlace& place);

} // namespace trichord
