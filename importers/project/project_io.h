#pragma once

#include "core/model/project.h"
#include "importers/registry/formats.h"

namespace trichord {

/// Opens a project's folder or its `project.json`, with the level that it names; or a level, with the nearest project
/// above it. References are not checked: see `validate`.
[[nodiscard]] Result<Project> openProject(const std::filesystem::path& path, const FormatRegistry& formats,
                                          Diagnostics& diagnostics);

/// The settings and tables of the nearest project above a file, else the defaults. Its level is left empty.
[[nodiscard]] Result<Project> openProjectAbove(const std::filesystem::path& file, const FormatRegistry& formats,
                                               Diagnostics& diagnostics);

/// Writes whatever differs from `saved`, the project as it was opened or last saved, and returns the files written.
/// The level goes to `level.file`. If a level opened alone has edited tables, its folder becomes a project.
/// Renamed rows get their new names in the other levels and the scenarios below the project's folder.
/// Every file is written or none, and the next open settles a save that was killed.
/// A level or table that another program has changed meanwhile is first copied to NAME.changed-elsewhere-N.
[[nodiscard]] Result<std::vector<std::filesystem::path>> saveProject(const Project& project, const Project& saved,
                                                                     const FormatRegistry& formats);

/// Lays the rows of a table file over a table: in the file's order if it has them all, else in the table's.
[[nodiscard]] Result<> overlayRows(Table& table, const Table& rows);

/// The file that holds the table, if the project lists one.
[[nodiscard]] std::optional<std::filesystem::path> tableFileOf(const ProjectSettings& settings, std::string_view table);

} // namespace trichord
