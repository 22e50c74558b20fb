#pragma once

#include "core/base/result.h"

#include <optional>

namespace trichord {

struct CsvRow {
    /// Where the row begins.
    int line = 0;
    /// An empty cell has no text, unless it was written as "".
    std::vector<std::optional<std::string>> cells;

    /// Empty beyond the last cell.
    [[nodiscard]] std::string_view at(std::size_t column) const;
};

/// Comma, semicolon, tab or bar: whichever splits the first lines most evenly.
[[nodiscard]] char guessDelimiter(std::string_view text);

/// Blank lines are left out. `file` names the text in messages.
[[nodiscard]] Result<std::vector<CsvRow>> splitCsv(std::string_view text, char delimiter, const std::string& file);

[[nodiscard]] std::string quotedCsv(std::string_view cell);

/// Lines of cells with tabs between them, as spreadsheets put on the clipboard. Here a blank line is an empty cell.
using TextGrid = std::vector<std::vector<std::string>>;
[[nodiscard]] TextGrid parseClipboardGrid(std::string_view text);
[[nodiscard]] std::string formatClipboardGrid(const TextGrid& grid);

} // namespace trichord
