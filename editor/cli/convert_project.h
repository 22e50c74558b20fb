#pragma once

#include "editor/cli/command.h"
#include "importers/project/table_exchange.h"

// What `convert` does when IN or OUT is a folder or a project.
namespace trichord {

[[nodiscard]] bool isProjectPath(const std::filesystem::path& path);

struct TableConversion {
    std::filesystem::path input;
    std::filesystem::path output;
    ImportOptions options;
    /// Of the files in a folder, without its dot.
    std::string format;
    bool dryRun = false;
};

/// A project's tables, or a folder's, to a folder; or one of them to a file.
[[nodiscard]] Report exportFromFolder(const TableConversion& conversion);
/// A table file, or a folder of them, into a project: all or none.
[[nodiscard]] Report importIntoProject(const TableConversion& conversion);

} // namespace trichord
