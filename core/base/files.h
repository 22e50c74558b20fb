#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace trichord {

[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path);

/// Replaces the file whole or not at all, keeping its permissions and writing through a symbolic link.
[[nodiscard]] Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);

/// The same for a file that can be made again, such as a compiled level: it does not wait for the disk, so a power
/// cut (though not a crash or a kill) may lose it.
[[nodiscard]] Result<> writeDerivedFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace trichord
