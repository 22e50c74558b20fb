#pragma once

#include "importers/exchange/exchange_format.h"
#include "importers/project/table_exchange.h"

// Rows to and from the files that hold several tables.
namespace trichord {

/// One plan for each table that the file has rows for, or only for `choice.table` if that is given.
[[nodiscard]] Result<std::vector<ImportPlan>> planImports(const ExchangeFormat& format, const Tables& tables,
                                                          const std::filesystem::path& file,
                                                          const ImportOptions& choice, const ExchangeOptions& options,
                                                          Diagnostics& diagnostics);

/// The rows of those tables that the format takes.
[[nodiscard]] std::vector<RowName> rowsFor(const ExchangeFormat& format, std::span<const Table> tables);
/// Each name is ROW or TABLE.ROW. A bare name gives the row of that name in every table that the format takes.
[[nodiscard]] Result<std::vector<RowName>> rowsNamed(const ExchangeFormat& format, const Tables& tables,
                                                     std::span<const std::string> names);

/// The bytes for `path`. The rows go into a copy of `source.existingPath`, or else into `path` itself if it exists.
[[nodiscard]] Result<std::string> formatRows(const ExchangeFormat& format, RowExport source,
                                             const std::filesystem::path& path, Diagnostics& diagnostics);

} // namespace trichord
