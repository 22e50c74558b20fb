#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <optional>

namespace trichord {

struct Project;

enum class LevelTemplate : std::uint8_t {
    /// Two carved rooms with a robot, which can be played at once.
    TwoRooms,
    /// A solid background with nothing in it.
    EmptySolid,
    /// Six walls, a start and a light, with none of our own keys.
    QuakeRoom,
};

/// Makes a project with one level, textures, and every table.
/// Returns the files written. It replaces no file: if one of them exists, it writes nothing.
[[nodiscard]] Result<std::vector<std::filesystem::path>> createProject(const std::filesystem::path& folder);
[[nodiscard]] Result<std::vector<std::filesystem::path>> createProject(const std::filesystem::path& folder,
                                                                       LevelTemplate kind);
/// The folder of a sample that came with the program, such as "mine", if it is there.
[[nodiscard]] std::optional<std::filesystem::path> findSample(std::string_view name);
/// The same from an existing project, such as a sample.
[[nodiscard]] Result<std::vector<std::filesystem::path>> copyProject(const std::filesystem::path& original,
                                                                     const std::filesystem::path& folder);

/// Adds a level that uses the open level's WADs, and returns its file. It replaces none.
[[nodiscard]] Result<std::filesystem::path> createLevel(const Project& project, std::string_view name,
                                                        LevelTemplate kind);

} // namespace trichord
