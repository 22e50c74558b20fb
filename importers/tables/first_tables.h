#pragma once

#include "core/model/tables.h"

// The default rows and the fields that the first release had. Its projects know no others, and keep their meaning
// however many are added.
namespace trichord {

[[nodiscard]] bool isFirstTable(std::string_view table);
[[nodiscard]] bool isFirstRow(std::string_view table, std::string_view row);
[[nodiscard]] bool isFirstField(std::string_view table, std::string_view field);

/// A user's row as the first release saved it, with all its fields and no later one, whose name a later default row
/// happens to have. It takes nothing from that row.
[[nodiscard]] bool shadowsLaterDefault(const Table& table, const ValueRecord& written);

} // namespace trichord
