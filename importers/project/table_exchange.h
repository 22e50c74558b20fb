#pragma once

#include "core/model/project.h"
#include "core/model/table_diff.h"
#include "importers/project/pending_files.h"
#include "importers/registry/formats.h"

namespace trichord {

struct ImportOptions {
    /// A table's name, or "generic" for one that is named after the file. Empty goes by the file's name too.
    std::string table;
    /// Rows that the file lacks are removed, and the file decides the order.
    bool replace = false;
};

/// What importing a file would do. Fields that the file lacks keep their values.
struct ImportPlan {
    /// The table as it would be.
    Table table;
    bool isNew = false;
    std::vector<RowChange> changes;
};

[[nodiscard]] Result<ImportPlan> planImport(const Tables& tables, const std::filesystem::path& file,
                                            const ImportOptions& options, const FormatRegistry& formats,
                                            Diagnostics& diagnostics);
/// The same for rows that have been read already. They go to the table of their name.
[[nodiscard]] Result<ImportPlan> planRows(const Tables& tables, const Table& rows, bool replace);
[[nodiscard]] Result<> applyImport(Tables& tables, const ImportPlan& plan);
/// As warnings, the problems that `after` has and `before` does not.
[[nodiscard]] Diagnostics newProblems(const Tables& before, const Tables& after);

/// Each table in full, as FOLDER/NAME.EXTENSION. `extension` has its dot.
[[nodiscard]] std::vector<PendingFile> tableFilesOf(std::span<const Table> tables, const std::filesystem::path& folder,
                                                    std::string_view extension, const FormatRegistry& formats);
/// Writes those files, and returns their paths.
[[nodiscard]] Result<std::vector<std::filesystem::path>> exportTables(std::span<const Table> tables,
                                                                      const std::filesystem::path& folder,
                                                                      std::string_view extension,
                                                                      const FormatRegistry& formats);

struct ReloadedTables {
    Tables onDisk;
    /// With the unsaved edits.
    Tables merged;
    /// The tables that differ from the saved ones.
    std::vector<std::string> changed;
};

/// Reads the project's table files again, and lays the edits since `saved` over them.
[[nodiscard]] Result<ReloadedTables> reloadTables(const std::filesystem::path& projectFile, const Tables& current,
                                                  const Tables& saved, const FormatRegistry& formats,
                                                  Diagnostics& conflicts);

} // namespace trichord
