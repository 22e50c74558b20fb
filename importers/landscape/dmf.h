#pragma once

#include "core/terrain/landscape.h"

#include <filesystem>

// Our own text format for landscapes. It has Dark Mesa's extension, but that layout was never published.
namespace trichord {

inline constexpr int kLandscapeVersion = 1;
inline constexpr std::size_t kMostLandscapeBytes = std::size_t{1} << 30U;
inline constexpr std::size_t kMostLandscapeTrees = 10'000'000;
inline constexpr std::size_t kMostLandscapeHeaderLines = 10'000;

/// In any encoding that `decodeText` reads. `file` names it in messages.
[[nodiscard]] Result<Landscape> parseDmf(std::string bytes, const std::string& file);
[[nodiscard]] Result<Landscape> readDmf(const std::filesystem::path& path);
[[nodiscard]] std::string formatDmf(const Landscape& landscape);

/// Refuses a file of more than `kMostLandscapeBytes` without reading it.
[[nodiscard]] Result<std::string> readLandscapeBytes(const std::filesystem::path& path);

} // namespace trichord
