#pragma once

#include "core/model/tables.h"

#include <filesystem>

namespace trichord {

/// Reads a JSON array of rows over `base`: a row changes the given fields of the one with its `Name`, or is added.
/// The result has the file's rows alone, in the file's order.
[[nodiscard]] Result<Table> readTableFile(const std::filesystem::path& path, const Table& base,
                                          Diagnostics& diagnostics);

/// The bytes to replace `path` with. A row that the file already has keeps the order of its fields and gains only
/// those that differ from `base`; any other row gets them all.
[[nodiscard]] std::string formatTableFile(const Table& table, const Table& base, const std::filesystem::path& path);

/// How to write a row that `base` has and the file does not.
enum class DefaultRows : std::uint8_t { InFull, ChangesOnly };
[[nodiscard]] std::string formatTableRows(const Table& table, const Table& base, const std::filesystem::path& path,
                                          DefaultRows defaultRows);

} // namespace trichord
