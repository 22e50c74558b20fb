#pragma once

#include "core/base/progress.h"
#include "importers/registry/formats.h"

namespace trichord {

struct Validator;

struct CheckResult {
    /// "project", "level", "table" or "scenario"; empty if the file is none of them.
    std::string kind;
    Diagnostics diagnostics;
};

/// Finds every fault that it can without writing anything. Levels are compiled without clip hulls, and a project
/// includes its `levels` and `scenarios` folders. `tableName` is for a table whose file's name does not say it.
[[nodiscard]] CheckResult checkPath(const std::filesystem::path& path, std::string_view tableName,
                                    const FormatRegistry& formats, const Progress& progress = {});
/// With plugins' validators added to Map Check.
[[nodiscard]] CheckResult checkPath(const std::filesystem::path& path, std::string_view tableName,
                                    const FormatRegistry& formats, const std::vector<Validator>& validators,
                                    const Progress& progress);

} // namespace trichord
