#pragma once

#include "core/base/result.h"
#include "core/model/level.h"

#include <filesystem>

namespace trichord {

/// Reads `.map` text in any encoding that we accept. `file` names it in messages and becomes `Level::file`.
[[nodiscard]] Result<Level> parseMap(std::string bytes, const std::string& file, Diagnostics& diagnostics);
[[nodiscard]] Result<Level> readMap(const std::filesystem::path& path, Diagnostics& diagnostics);

} // namespace trichord
