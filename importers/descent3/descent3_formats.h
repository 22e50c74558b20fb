#pragma once

#include "importers/exchange/exchange_format.h"

namespace trichord {

[[nodiscard]] ExchangeFormat descent3TableFormat();
[[nodiscard]] ExchangeFormat descent3ArchiveFormat();

namespace descent3 {

/// Takes the bytes of a table file or of an archive.
[[nodiscard]] Result<std::vector<Table>> importGameTables(std::string_view bytes, const Tables& current,
                                                          const std::string& file, Diagnostics& diagnostics);

} // namespace descent3
} // namespace trichord
