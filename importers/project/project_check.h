#pragma once

#include "core/base/progress.h"
#include "importers/registry/formats.h"

namespace trichord {

struct CheckResult {
    /// "project", "level", "table" or "scenario"; empty if the file is none of them.
    std::string kind;
    Diagnostics diagnostics;
};

/// Finds every fault that it can without writing anything. Levels are compiled without clip hulls, and a project
/// includes the scenarios in its `scenarios` folder. `tableName` is for a table whose file's name does not say it.
[[nodiscard]] CheckResult checkPath(const std::filesystem::path& path, std::string_view tableName,
                                    const FormatRegistry& formats, const Progress& progress = {});

} // namespace trichord
