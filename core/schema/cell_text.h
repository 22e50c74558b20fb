#pragma once

#include "core/schema/schema.h"

#include <optional>

// Values as the text of a DataTable's cells, for CSV files and the clipboard.
namespace trichord {

/// Unreal's notation, as in `((Id=a,Count=1),(Id="b c",Count=2))`. Numbers keep their spelling.
[[nodiscard]] std::string formatUnrealText(const Value& value);
/// Reads a list or a struct, however it is spaced and quoted.
[[nodiscard]] std::optional<Value> parseUnrealText(std::string_view text);

/// A number, a truth value, null, a list or a struct, but only if `formatUnrealText` gives back this very text.
/// Anything else stays text, so "007" loses nothing.
[[nodiscard]] Value inferValue(std::string_view text);

/// A null `field` stands for a column that no schema knows. Text that would be taken for a formula, or in such a
/// column for anything but text, gets a leading apostrophe, as it would in a spreadsheet.
[[nodiscard]] std::string formatCell(const Field* field, const Value& value);
/// The inverse. The result has still to be conformed to the field.
[[nodiscard]] Value parseCell(const Field* field, std::string_view text);

/// In any other field an empty cell says nothing.
[[nodiscard]] bool canBeEmpty(const Field& field);

/// The same guard for names and headings.
[[nodiscard]] std::string guardedText(std::string_view text);
[[nodiscard]] std::string unguardedText(std::string_view text);

/// A number with the spelling that JSON allows it, if it has one.
[[nodiscard]] std::optional<Value> parseSpelledNumber(std::string_view text);
/// `value.spelling` while it still says this number, else our own.
[[nodiscard]] std::string spellNumber(const Value& value);
/// Of an integer or a fraction.
[[nodiscard]] std::optional<double> numberOf(const Value& value);

} // namespace trichord
