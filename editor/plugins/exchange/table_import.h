#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// Shows what importing the file would change, and applies it as one undo step if the user agrees. `format` is null for
/// a file that holds one table.
void previewImport(EditorContext& context, const std::filesystem::path& file, const ExchangeFormat* format);

} // namespace trichord
