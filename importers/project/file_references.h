#pragma once

#include "core/document/row_references.h"
#include "importers/project/pending_files.h"
#include "importers/registry/formats.h"

// The rows that are named in files that are not open: the other levels and the scenarios below the project's folder.
namespace trichord {

/// The files that change with the renames, with every other byte as it was. Those that cannot be read are left out.
[[nodiscard]] std::vector<PendingFile> renameInFiles(const Project& project, const NameChanges& changes,
                                                     const FormatRegistry& formats);

/// Reads a file again only when it has changed.
class FileUses {
public:
    /// As they will be once the renames since `saved` are saved.
    [[nodiscard]] std::vector<RowUse> of(const Project& project, const Project& saved, std::string_view table,
                                         std::string_view row, const FormatRegistry& formats);

private:
    struct Entry {
        std::filesystem::file_time_type written;
        std::vector<RowUse> uses;
    };

    std::map<std::filesystem::path, Entry> m_files;
};

} // namespace trichord
