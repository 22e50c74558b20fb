#pragma once

#include "core/base/result.h"
#include "core/model/level.h"

#include <filesystem>

namespace trichord {

/// The bytes of a `.map`, in the level's encoding. Whatever still means what it did when it was read keeps its text,
/// so an unedited level comes back byte for byte. Fails, naming the object, on what a `.map` cannot hold.
[[nodiscard]] Result<std::string> formatMap(const Level& level);
[[nodiscard]] Result<> writeMap(const Level& level, const std::filesystem::path& path);

} // namespace trichord
