#pragma once

#include "core/model/tables.h"

// The default rows and the fields that the first release had. Its projects know no others, and keep their meaning
// however many are added.
namespace trichord {

/// A row's key that says that it changes the default row of its name, whichever fields it gives.
inline constexpr const char* kInheritKey = "Inherit";

[[nodiscard]] bool isFirstTable(std::string_view table);
[[nodiscard]] bool isFirstRow(std::string_view table, std::string_view row);
[[nodiscard]] bool isFirstField(std::string_view table, std::string_view field);

/// A user's row as the first release saved it, with all its fields and no later one, whose name a later default row
/// happens to have. It takes nothing from that row.
[[nodiscard]] bool shadowsLaterDefault(const Table& table, const ValueRecord& written);

/// The same, or such a row written by hand with only some of those fields. Default rows named after a game, such as
/// "Q3 Rocket", are exempt from the latter: that name is no accident.
[[nodiscard]] bool mayShadowLaterDefault(const Table& table, const ValueRecord& written);

/// Whether a scenario's row is a new one rather than a change to `table`'s, which is then an untouched later default.
[[nodiscard]] bool replacesLaterDefault(const Table& table, const ValueRecord& written);

/// Tells the author of a hand-written row that shadows a default one how to change that row instead.
void noteShadowing(const Table& table, const ValueRecord& written, const Place& place, Diagnostics& diagnostics);

} // namespace trichord
