#include "importers/project/pending_files.h"

#include "importers/project/saving.h"

#include <algorithm>

namespace trichord {

Result<std::vector<std::filesystem::path>> writeFiles(std::span<const PendingFile> files) {
    const auto highest = std::ranges::min_element(
        files, {}, [](const PendingFile& file) { return std::distance(file.path.begin(), file.path.end()); });
    return saveFiles(files, {}, highest != files.end() ? highest->path.parent_path() : "");
}

} // namespace trichord
