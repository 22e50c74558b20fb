#pragma once

#include "core/model/project.h"
#include "importers/registry/formats.h"

// A project's levels and prefabs are the files in their folders, so `project.json` does not list them.
namespace trichord {

inline constexpr const char* kLevelsFolder = "levels";
inline constexpr const char* kPrefabsFolder = "prefabs";

/// The project's folder, or that of a level opened alone. Empty if there is neither.
[[nodiscard]] std::filesystem::path homeFolderOf(const Project& project);

/// The levels in a folder and those below it, sorted, without hidden files and backups.
[[nodiscard]] std::vector<std::filesystem::path> levelFilesBelow(const std::filesystem::path& folder,
                                                                 const FormatRegistry& formats);
/// Those below `levels`, those in the home folder itself, the one that opens with the project, and the open one.
[[nodiscard]] std::vector<std::filesystem::path> levelsOf(const Project& project, const FormatRegistry& formats);

/// FOLDER/NAME.map, for a name that a user typed. It refuses one that is not a plain file name on every system.
[[nodiscard]] Result<std::filesystem::path> mapFileNamed(const std::filesystem::path& folder, std::string_view name);

/// Makes it the level that opens with the project.
[[nodiscard]] Result<> setFirstLevel(Project& draft, const std::filesystem::path& level);

/// Puts another level's contents in a draft, under new ids, so that nothing selected or hidden is taken for them.
void replaceLevel(Level& draft, const Level& other);

/// Whether another program has changed the level's file since it was read or written. A file that is gone has not.
[[nodiscard]] bool levelChangedOnDisk(const Level& saved, const FormatRegistry& formats);

} // namespace trichord
