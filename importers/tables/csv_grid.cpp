#include "importers/tables/csv_grid.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace trichord {
namespace {

/// With its line end, which is LF, CR LF or CR.
std::string_view takeLine(std::string_view& text) {
    std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    end += text.substr(end).starts_with("\r\n") ? 2 : 1;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(line.size());
    return line;
}

class CsvSplitter {
public:
    CsvSplitter(char delimiter, bool strict) {
        csv_init(&m_parser, CSV_EMPTY_IS_NULL | (strict ? CSV_STRICT : 0));
        csv_set_delim(&m_parser, static_cast<unsigned char>(delimiter));
    }
    ~CsvSplitter() { csv_free(&m_parser); }
    CsvSplitter(const CsvSplitter&) = delete;
    CsvSplitter& operator=(const CsvSplitter&) = delete;

    /// Line by line, since the library does not count them.
    bool split(std::string_view text) {
        for (int number = 1; !text.empty(); ++number) {
            const std::string_view line = takeLine(text);
            if (m_row.cells.empty() && !inQuotes()) {
                m_row.line = number;
            }
            if (csv_parse(&m_parser, line.data(), line.size(), onCell, onRow, this) != line.size()) {
                return false;
            }
        }
        csv_set_opts(&m_parser, CSV_EMPTY_IS_NULL | CSV_STRICT | CSV_STRICT_FINI);
        return csv_fini(&m_parser, onCell, onRow, this) == 0;
    }

    [[nodiscard]] bool inQuotes() const { return m_parser.quoted != 0; }
    [[nodiscard]] const CsvRow& unfinishedRow() const { return m_row; }

    std::vector<CsvRow> rows;

private:
    static void onCell(void* text, std::size_t size, void* splitter) {
        auto& cell = static_cast<CsvSplitter*>(splitter)->m_row.cells.emplace_back();
        if (text != nullptr) {
            cell.emplace(static_cast<const char*>(text), size);
        }
    }

    static void onRow(int /*lineEnd*/, void* splitter) {
        auto& self = *static_cast<CsvSplitter*>(splitter);
        self.rows.push_back(std::exchange(self.m_row, {}));
    }

    csv_parser m_parser{};
    CsvRow m_row;
};

/// How many of the first lines have the most common number of delimiters.
int evenness(std::string_view text, char delimiter) {
    constexpr int kLinesJudged = 50;
    std::map<int, int> linesByCount;
    int count = 0;
    bool quoted = false;
    for (int lines = 0; lines < kLinesJudged && !text.empty(); ++lines) {
        int depth = 0;
        for (const char letter : takeLine(text)) {
            quoted = quoted != (letter == '"');
            depth += quoted ? 0 : static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
            count += static_cast<int>(letter == delimiter && !quoted && (depth <= 0 || delimiter != ','));
        }
        if (count > 0 && (!quoted || text.empty())) {
            ++linesByCount[std::exchange(count, 0)];
        }
    }
    int most = 0;
    for (const auto& [delimiters, lines] : linesByCount) {
        most = std::max(most, lines * 1000 + std::min(delimiters, 999));
    }
    return most;
}

} // namespace

std::string_view CsvRow::at(std::size_t column) const {
    if (column >= cells.size()) {
        return {};
    }
    const std::optional<std::string>& cell = cells[column];
    return cell ? std::string_view(*cell) : std::string_view();
}

char guessDelimiter(std::string_view text) {
    constexpr std::string_view kDelimiters = ",\t;|";
    return *std::ranges::max_element(kDelimiters, {}, [&](char delimiter) { return evenness(text, delimiter); });
}

Result<std::vector<CsvRow>> splitCsv(std::string_view text, char delimiter, const std::string& file) {
    // A quote in a bare cell, as in 5" gun, does no harm. One that ends a quoted cell too early would shift the rest.
    for (bool strict = true;; strict = false) {
        CsvSplitter splitter(delimiter, strict);
        if (splitter.split(text)) {
            return std::move(splitter.rows);
        }
        if (splitter.inQuotes() || !strict) {
            return fail(fmt::format("cell {} opens a quote that is not closed at its end; an inner quote is doubled",
                                    splitter.unfinishedRow().cells.size() + 1),
                        {file, splitter.unfinishedRow().line});
        }
    }
}

std::string quotedCsv(std::string_view cell) {
    const char* text = cell.empty() ? "" : cell.data();
    std::string quoted(csv_write(nullptr, 0, text, cell.size()), '"');
    csv_write(quoted.data(), quoted.size(), text, cell.size());
    return quoted;
}

TextGrid parseClipboardGrid(std::string_view text) {
    // A leading tab on every line keeps blank ones, and is dropped again below.
    const auto cellsOf = [](std::string_view line) { return splitCsv("\t" + std::string(line), '\t', ""); };
    TextGrid grid;
    while (!text.empty()) {
        std::string record(takeLine(text));
        std::string_view rest = text;
        auto rows = cellsOf(record);
        // A quoted cell may go on over further lines.
        constexpr int kMostLinesInCell = 200;
        std::string longer = record;
        for (int lines = 0; !rows && !rest.empty() && lines < kMostLinesInCell; ++lines) {
            rows = cellsOf(longer.append(takeLine(rest)));
        }
        std::vector<std::string>& cells = grid.emplace_back();
        if (rows) {
            text = rest;
            for (std::size_t column = 1; column < rows->front().cells.size(); ++column) {
                cells.emplace_back(rows->front().at(column));
            }
            continue;
        }
        // Some programs do not quote a cell that begins with a quote.
        record.erase(record.find_last_not_of("\r\n") + 1);
        for (std::size_t at = 0; at <= record.size(); at += cells.back().size() + 1) {
            cells.push_back(record.substr(at, record.find('\t', at) - at));
        }
    }
    return grid;
}

std::string formatClipboardGrid(const TextGrid& grid) {
    std::string text;
    for (const std::vector<std::string>& row : grid) {
        for (const std::string& cell : row) {
            const bool plain = cell.find_first_of("\t\r\n") == std::string::npos && !cell.starts_with('"') &&
                               !cell.starts_with(' ') && !cell.ends_with(' ');
            text.append(&cell == row.data() ? "" : "\t").append(plain ? cell : quotedCsv(cell));
        }
        // One cell goes into a text field without a line end.
        text += grid.size() > 1 || row.size() > 1 || text.empty() ? "\n" : "";
    }
    return text;
}

} // namespace trichord
