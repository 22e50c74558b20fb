#pragma once

#include "core/check/finding.h"
#include "core/terrain/landscapes.h"

#include <filesystem>

// The .dmf files that a level's `landscape` entities name.
namespace trichord {

/// Where the file is, or would be written.
[[nodiscard]] std::filesystem::path locateLandscape(const Level& level, const std::string& file);
/// STEM.dmf, or else STEM-2.dmf and so on: the first that neither the level nor its folder has.
[[nodiscard]] std::string freeLandscapeName(const Level& level, std::string_view stem);

/// Reads those that the level names and does not hold. One that cannot be read is an error, and leaves flat ground.
void loadLandscapes(Level& level, Diagnostics& diagnostics);
/// Follows an edit of the entities' `file` keys: a file that exists is read, and a new name is given to the heights
/// that the entity had.
void followLandscapeNames(const Level& before, Level& draft);

/// The names of those that the level places and that their files, as of `saved`, do not hold.
[[nodiscard]] std::vector<std::string> unsavedLandscapes(const Level& level, const Level& saved);
/// The level as it should be saved under another name: a landscape whose file exists there gets a name of its own, so
/// that neither the level it came from nor any other is changed.
[[nodiscard]] Level withOwnLandscapes(Level level, const std::filesystem::path& levelFile);

/// Landscapes that cannot be read, and ships, robots and starts that are under the ground.
[[nodiscard]] Findings checkLandscapes(const CheckInput& input);

} // namespace trichord
