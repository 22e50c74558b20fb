#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <span>

namespace trichord {

struct PendingFile {
    std::filesystem::path path;
    Result<std::string> bytes;
};

/// Writes none unless all have their bytes. Makes the folders that they need, and returns their paths.
[[nodiscard]] Result<std::vector<std::filesystem::path>> writeFiles(std::span<const PendingFile> files);

} // namespace trichord
