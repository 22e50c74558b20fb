#pragma once

#include "editor/api/editor_context.h"
#include "importers/exchange/exchange_format.h"

namespace trichord {

struct ExportRequest {
    std::filesystem::path path;
    ExchangeOptions options;
    const Progress& progress;
};

/// One thing that the Export dialog can write.
struct ExportTarget {
    QString group;
    QString title;
    QString help;
    /// The name offered, with no extension.
    QString stem;
    /// None if it writes a folder.
    std::vector<std::string> extensions;
    std::vector<ExchangeOption> options;
    /// It changes entries in a file that exists, and leaves the rest.
    bool updates = false;
    /// For a worker: it holds a snapshot of all that it reads.
    std::function<Result<PendingFiles>(const ExportRequest&, Diagnostics&)> files;
};

inline constexpr const char* kUnrealTarget = "Folder for Unreal 5";
inline constexpr const char* kAllTablesTarget = "All tables";
/// An option whose value is a file.
inline constexpr const char* kBaseFileOption = "base";

/// Every format that can write the open level or its tables.
[[nodiscard]] std::vector<ExportTarget> exportTargetsOf(const EditorContext& context);
/// What a file that is neither a level nor a table can be turned into.
[[nodiscard]] std::vector<ExportTarget> conversionTargetsOf(const EditorContext& context,
                                                            const std::filesystem::path& file);

} // namespace trichord
