#pragma once

#include "core/base/result.h"

#include <filesystem>
#include <span>

namespace trichord {

struct FileChange {
    std::filesystem::path path;
    /// Null removes the file.
    const std::string* bytes = nullptr;
};

/// Makes every change or none. The files' folders must exist. If the process dies on the way, a journal is left in
/// `journalFolder` for `settleInterruptedSave`.
[[nodiscard]] Result<> changeFilesTogether(std::span<const FileChange> changes,
                                           const std::filesystem::path& journalFolder, Diagnostics& diagnostics);

/// Completes a save whose new files had all been written, or else clears it away, and says which. A file that another
/// program has changed since is first moved to `changedElsewhereName`. Waits for a save that is still under way.
[[nodiscard]] Result<> settleInterruptedSave(const std::filesystem::path& journalFolder, Diagnostics& diagnostics);

/// NAME.changed-elsewhere-N with the file's extension, for the first N that is free.
[[nodiscard]] std::filesystem::path changedElsewhereName(const std::filesystem::path& path);

} // namespace trichord
