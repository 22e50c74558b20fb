#pragma once

#include "editor/cli/command.h"
#include "importers/exchange/row_exchange.h"

// What `convert` does when IN or OUT holds several tables: a folder, a project or another game's file.
namespace trichord {

[[nodiscard]] bool isProjectPath(const std::filesystem::path& path);

struct TableConversion {
    std::filesystem::path input;
    std::filesystem::path output;
    ImportOptions options;
    /// Of the files in a folder, without its dot.
    std::string format;
    bool dryRun = false;
    /// The format of `input`, if that is one file with several tables.
    const ExchangeFormat* source = nullptr;
    ExchangeOptions exchangeOptions;
};

/// A project's tables, or a folder's, to a folder; or one of them to a file.
[[nodiscard]] Report exportFromFolder(const TableConversion& conversion);
/// A table file, or a folder of them, into a project: all or none.
[[nodiscard]] Report importIntoProject(const TableConversion& conversion);
/// The named rows, or else all that the input has, into another game's file or a copy of `base`.
[[nodiscard]] Report exportIntoFile(const TableConversion& conversion, const ExchangeFormat& format,
                                    std::span<const std::string> rows, const std::filesystem::path& base);

/// Adds the files that were written to the report, or the error.
[[nodiscard]] Report reportFiles(Report report, const Result<std::vector<std::filesystem::path>>& files,
                                 const std::filesystem::path& output);

/// Copies a level in a project's levels folder aside, if other bytes are about to replace it.
[[nodiscard]] Result<> keepReplacedLevel(const std::filesystem::path& level, std::string_view replacement,
                                         Diagnostics& diagnostics);

} // namespace trichord
