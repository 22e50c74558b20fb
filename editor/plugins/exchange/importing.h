#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// Whether `importFile` has a use for it.
[[nodiscard]] bool canImportFile(const EditorContext& context, const std::filesystem::path& file);
/// Adds a level's contents or a table's rows as one undo step, opens a project, or offers to convert any other file.
void importFile(EditorContext& context, const std::filesystem::path& file);

void chooseAndImport(EditorContext& context, bool tablesOnly);
void chooseAndConvert(EditorContext& context);

} // namespace trichord
