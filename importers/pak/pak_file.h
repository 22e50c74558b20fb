#pragma once

#include "core/base/result.h"

#include <filesystem>

namespace trichord {

struct PakEntry {
    /// In lower case, with forward slashes.
    std::string name;
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
};

/// The directory of one of Quake's archives.
[[nodiscard]] Result<std::vector<PakEntry>> readPakDirectory(const std::filesystem::path& file);
[[nodiscard]] Result<std::string> readPakEntry(const std::filesystem::path& file, const PakEntry& entry);

} // namespace trichord
