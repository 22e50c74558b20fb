#pragma once

#include "core/model/project.h"

#include <filesystem>

// Unsaved work, kept in a folder of its own so that it outlives a crash. The user's files are never touched.
namespace trichord {

struct RecoveryInfo {
    /// Either may be empty.
    std::string levelFile;
    std::string projectFolder;
    std::filesystem::file_time_type written;
    /// The level's own file was written after the recovery was.
    bool overtaken = false;
};

/// Keeps what differs from `saved`. A crash at any moment leaves either this or the last one whole.
[[nodiscard]] Result<> writeRecovery(const std::filesystem::path& folder, const Project& project, const Project& saved);
/// Removes only files that `writeRecovery` wrote.
void removeRecovery(const std::filesystem::path& folder);

[[nodiscard]] bool holdsRecovery(const std::filesystem::path& folder);
[[nodiscard]] Result<RecoveryInfo> describeRecovery(const std::filesystem::path& folder);
/// The project as its files now hold it, with the unsaved work laid over it.
[[nodiscard]] Result<Project> applyRecovery(const std::filesystem::path& folder, Project onDisk);

} // namespace trichord
