#pragma once

#include "core/model/project.h"
#include "core/model/project_settings.h"

#include <filesystem>

namespace trichord {

constexpr std::string_view kProjectFileName = "project.json";

/// What `project.json` holds.
struct ProjectFile {
    ProjectSettings settings;
    /// A list of names for each table: the default rows that the project does without.
    ValueRecord removedRows;
};

/// The `project.json` in the file's folder or the nearest one above it.
[[nodiscard]] std::optional<std::filesystem::path> findProjectFile(const std::filesystem::path& file);

/// Reads no table and no level, so it is quick.
[[nodiscard]] Result<ProjectFile> readProjectFile(const std::filesystem::path& path, Diagnostics& diagnostics);

/// The bytes to replace `path` with. Keys keep their order, and those it lacks are added only if they are not defaults.
[[nodiscard]] std::string formatProjectFile(const ProjectFile& file, const std::filesystem::path& path);

} // namespace trichord
