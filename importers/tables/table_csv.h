#pragma once

#include "core/model/tables.h"

#include <filesystem>

// Unreal's DataTable CSV.
namespace trichord {

/// Reads what Unreal exports and what spreadsheets save, over `base` as `readTableFile` does.
[[nodiscard]] Result<Table> parseTableCsv(std::string bytes, const std::string& file, const Table& base,
                                          Diagnostics& diagnostics);
[[nodiscard]] Result<Table> readTableCsv(const std::filesystem::path& path, const Table& base,
                                         Diagnostics& diagnostics);

/// Every field of every row. Text that is not ASCII gets a byte-order mark, without which Excel would misread it.
[[nodiscard]] std::string formatTableCsv(const Table& table);

} // namespace trichord
