#pragma once

#include "core/model/level.h"

#include <filesystem>

namespace trichord {

/// The folders that a level's WAD paths are tried from: its own, then those above it.
[[nodiscard]] std::vector<std::filesystem::path> foldersNear(const std::filesystem::path& file);

/// The paths in a `wad` key, in order.
[[nodiscard]] std::vector<std::string_view> wadPathsIn(std::string_view list);

/// For a copy of the level in another folder: makes the paths of the WADs that can be found lead from there.
[[nodiscard]] Level withWadPathsFor(Level level, const std::filesystem::path& copy);

} // namespace trichord
