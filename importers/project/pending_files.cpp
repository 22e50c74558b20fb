#include "importers/project/pending_files.h"

#include "core/base/files.h"

namespace trichord {

Result<std::vector<std::filesystem::path>> writeFiles(std::span<const PendingFile> files) {
    for (const PendingFile& file : files) {
        if (!file.bytes) {
            return fail(file.bytes.error());
        }
    }
    std::vector<std::filesystem::path> written;
    for (const PendingFile& file : files) {
        std::error_code reportedByWrite;
        std::filesystem::create_directories(file.path.parent_path(), reportedByWrite);
        if (const Result<> wrote = writeFileAtomically(file.path, *file.bytes); !wrote) {
            return fail(wrote.error());
        }
        written.push_back(file.path);
    }
    return written;
}

} // namespace trichord
