#pragma once

#include "core/platform/system_file.h"

#include <functional>
#include <optional>
#include <string>

// This process, its surroundings and its children.
namespace trichord {

/// Between the folders of a search path in an environment variable.
inline constexpr char kPathListSeparator = ':';

[[nodiscard]] long ownProcessNumber();
/// Empty if it is unknown.
[[nodiscard]] std::filesystem::path ownProgramPath();
/// Where programs keep this user's data. Absolute or else empty, so that it never depends on the working folder.
[[nodiscard]] std::filesystem::path userDataFolder();
[[nodiscard]] bool errorStreamIsTerminal();
[[nodiscard]] bool hasDisplay();

/// From here on, allocating more fails, and a crash leaves no core file.
void confineOwnProcess(std::size_t mostBytes);

/// Runs the program without a shell, and gives its standard output however it ended. Asks `keepsWaiting` many times a
/// second; once that says no, the program is killed and there is no output.
[[nodiscard]] SystemResult<std::optional<std::string>>
outputOfProgram(const std::filesystem::path& program, std::string argument, const std::function<bool()>& keepsWaiting);

} // namespace trichord
