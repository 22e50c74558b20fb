#pragma once

#include "editor/api/editor_context.h"

namespace trichord {

/// Shows what importing the file would change, and applies it as one undo step if the user agrees. Returns the
/// table's name, or nothing. `likelyTable` is chosen if the file's name and columns suit no other better.
std::optional<std::string> previewImport(EditorContext& context, const std::filesystem::path& file,
                                         const std::string& likelyTable);

} // namespace trichord
