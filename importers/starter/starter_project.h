#pragma once

#include "core/base/result.h"

#include <filesystem>

namespace trichord {

/// Makes a small project that can be played at once: two rooms with a robot, textures, and every table.
/// Returns the files written. It replaces no file: if one of them exists, it writes nothing.
[[nodiscard]] Result<std::vector<std::filesystem::path>> createProject(const std::filesystem::path& folder);

} // namespace trichord
