#pragma once

#include "core/base/result.h"
#include "core/model/level.h"

#include <filesystem>

namespace trichord {

/// Reads any dialect, in any encoding that we accept. What can be read is used, and each part that cannot is named.
/// `scale` is Unreal's units in one of ours: if none is given, 1, or what a file that we wrote says.
[[nodiscard]] Result<Level> parseT3d(std::string bytes, const std::string& file, Diagnostics& diagnostics,
                                     std::optional<double> scale = {});
[[nodiscard]] Result<Level> readT3d(const std::filesystem::path& path, Diagnostics& diagnostics,
                                    std::optional<double> scale = {});

} // namespace trichord
