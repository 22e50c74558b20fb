#pragma once

#include "core/document/row_references.h"

#include <filesystem>

namespace trichord {

/// Empty for a file that is no scenario.
[[nodiscard]] std::vector<RowUse> usesInScenario(const std::filesystem::path& path);

/// The file's new bytes, in which only the names differ, or nothing if it stays as it is.
[[nodiscard]] std::optional<Result<std::string>> renameInScenario(const std::filesystem::path& path,
                                                                  const NameChanges& changes);

} // namespace trichord
