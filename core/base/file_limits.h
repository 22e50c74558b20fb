#pragma once

#include "core/base/result.h"

#include <filesystem>

namespace trichord {

inline constexpr std::size_t kBytesInMegabyte = std::size_t{1} << 20;

/// What a format's files may hold.
struct SizeLimit {
    /// As in "a map".
    std::string_view kind;
    std::size_t megabytes = 0;

    [[nodiscard]] Result<> check(std::size_t bytes, const std::string& file) const;
};

/// Refuses a larger file without reading it, and stops reading an endless one.
[[nodiscard]] Result<std::string> readFileWithin(const std::filesystem::path& path, const SizeLimit& limit);

} // namespace trichord
