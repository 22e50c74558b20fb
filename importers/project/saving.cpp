#include "importers/project/saving.h"

#include "core/base/file_batch.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_json.h"

namespace trichord {

namespace fs = std::filesystem;

Result<std::vector<fs::path>> saveFiles(std::span<const PendingFile> files, std::span<const fs::path> obsolete,
                                        const fs::path& journalFolder) {
    std::vector<FileChange> changes;
    for (const fs::path& path : obsolete) {
        changes.push_back({path});
    }
    for (const PendingFile& file : files) {
        if (!file.bytes) {
            return fail(file.bytes.error());
        }
        changes.push_back({file.path, &*file.bytes});
    }
    std::vector<fs::path> written;
    for (const PendingFile& file : files) {
        std::error_code error;
        if (const fs::path folder = file.path.parent_path();
            !folder.empty() && !fs::create_directories(folder, error) && error) {
            return fail("cannot make the folder: " + error.message(), {folder.string()});
        }
        written.push_back(file.path);
    }
    Diagnostics aboutEarlierSave;
    return changeFilesTogether(changes, journalFolder, aboutEarlierSave).map([&] { return std::move(written); });
}

Result<> settleSavesAbove(const fs::path& file, Diagnostics& diagnostics) {
    // project.json may be among the files that are not yet in place, so the search cannot start from it.
    const std::vector<fs::path> folders = foldersAbove(file, std::numeric_limits<std::size_t>::max());
    for (const fs::path& folder : folders) {
        std::error_code absent;
        const bool everyones = (fs::status(folder, absent).permissions() & fs::perms::sticky_bit) != fs::perms::none;
        if (everyones && folder != folders.front() && !isFile(folder / kProjectFileName)) {
            continue;
        }
        if (Result<> settled = settleInterruptedSave(folder, diagnostics);
            !settled || isFile(folder / kProjectFileName)) {
            return settled;
        }
    }
    return {};
}

} // namespace trichord
