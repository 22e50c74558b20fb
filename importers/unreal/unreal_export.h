#pragma once

#include "importers/exchange/exchange_format.h"

namespace trichord {

/// The options of `unrealFilesOf`. It has no extension, since it writes a folder.
[[nodiscard]] ExchangeFormat unrealFolderFormat();

/// Everything that Unreal 5 needs of a level and its tables, below `folder`. The import steps are first.
[[nodiscard]] Result<PendingFiles> unrealFilesOf(const LevelExport& source, const std::filesystem::path& folder,
                                                 Diagnostics& diagnostics);

} // namespace trichord
