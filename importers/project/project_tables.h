#pragma once

#include "importers/project/project_json.h"
#include "importers/registry/formats.h"

// How a project's tables come from the default rows and its files, and what those files need to say.
namespace trichord {

/// The stem of a path as `project.json` has it.
[[nodiscard]] std::string tableNameOf(std::string_view written);
[[nodiscard]] std::filesystem::path locateInProject(const ProjectSettings& settings, const std::string& written);

/// What `removed_rows` should hold.
[[nodiscard]] ValueRecord removedRowsOf(const Tables& tables);
/// What a file's rows are laid over: the default rows, with no later addition to them naming a removed row.
[[nodiscard]] Tables baseTables(const ValueRecord& removedRows);

/// `path` is that of `project.json`.
[[nodiscard]] Result<Tables> readProjectTables(const ProjectFile& file, const std::filesystem::path& path,
                                               const FormatRegistry& formats, Diagnostics& diagnostics);

/// The bytes of a project's file for the table. JSON leaves out what `base` already says.
[[nodiscard]] Result<std::string> formatProjectTable(const Table& table, const Table& base,
                                                     const std::filesystem::path& path, const FormatRegistry& formats);

} // namespace trichord
