#pragma once

#include "importers/project/pending_files.h"

namespace trichord {

/// `writeFiles`, which also removes the `obsolete` files and keeps its journal in the given folder.
[[nodiscard]] Result<std::vector<std::filesystem::path>> saveFiles(std::span<const PendingFile> files,
                                                                   std::span<const std::filesystem::path> obsolete,
                                                                   const std::filesystem::path& journalFolder);

/// Completes or undoes any interrupted save in a file's folder and in those above it, as far as its project's.
[[nodiscard]] Result<> settleSavesAbove(const std::filesystem::path& file, Diagnostics& diagnostics);

} // namespace trichord
