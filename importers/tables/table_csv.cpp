#include "importers/tables/table_csv.h"

#include "core/base/file_limits.h"
#include "core/base/text.h"
#include "core/model/table_columns.h"
#include "core/schema/cell_text.h"
#include "core/schema/number_style.h"
#include "importers/tables/csv_layout.h"
#include "importers/text/encoding.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

constexpr SizeLimit kCsvSize{"a CSV file", 256};
// A spreadsheet may save all of its 1,048,576 rows or 16,384 columns, blank or not.
constexpr std::ptrdiff_t kMostCsvLines = 2'000'000;
constexpr std::size_t kMostCsvColumns = 20'000;
constexpr std::ptrdiff_t kMostCsvDelimiters = 30'000'000;

Result<std::vector<CsvRow>> splitWithinLimits(std::string_view text, char delimiter, const std::string& file) {
    if (std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) > kMostCsvLines) {
        return fail(fmt::format("a CSV file may have at most {} lines", kMostCsvLines), {file});
    }
    if (std::ranges::count(text, delimiter) > kMostCsvDelimiters) {
        return fail(fmt::format("a CSV file may have at most {} delimiters", kMostCsvDelimiters), {file});
    }
    return splitCsv(text, delimiter, file).and_then([&](std::vector<CsvRow> rows) -> Result<std::vector<CsvRow>> {
        for (const CsvRow& row : rows) {
            if (row.cells.size() > kMostCsvColumns) {
                return fail(fmt::format("a row may have at most {} cells", kMostCsvColumns), {file, row.line});
            }
        }
        return rows;
    });
}

bool isBlankRow(const CsvRow& row) {
    return std::ranges::all_of(row.cells, [](const auto& cell) { return !cell || trimmed(*cell).empty(); });
}

class CsvTableReader {
public:
    CsvTableReader(std::span<const CsvRow> rows, const CsvLayout& layout, char delimiter, const Table& base,
                   std::string file, Diagnostics& diagnostics)
        : m_header(rows[layout.header]), m_body(rows.subspan(layout.header + 1)), m_layout(layout),
          m_delimiter(delimiter), m_numbers(delimiter == ';'), m_base(base), m_file(std::move(file)),
          m_diagnostics(diagnostics), m_filled(layout.columns.size()) {
        for (const CsvRow& row : m_body) {
            for (std::size_t column = 0; column < std::min(row.cells.size(), m_filled.size()); ++column) {
                m_filled[column] = m_filled[column] || row.cells[column].has_value();
                m_numbers.learnFrom(column != layout.key ? row.at(column) : "");
            }
        }
    }

    Result<Table> read() {
        Table merged = m_base;
        std::vector<std::size_t> order;
        std::vector<int> lineOfRow;
        for (const CsvRow& row : m_body) {
            if (isAside(row)) {
                continue;
            }
            const std::string name = unguardedText(row.at(m_layout.key));
            const std::size_t index = merged.indexOf(name).value_or(merged.size());
            lineOfRow.resize(std::max(lineOfRow.size(), index + 1));
            const int earlier = std::exchange(lineOfRow[index], row.line);
            const Result<> stored = checkShape(row, name, earlier)
                                        .and_then([&] { return recordOf(row, name); })
                                        .and_then([&](const ValueRecord& record) { return merged.merge(record); });
            if (!stored) {
                return fail(stored.error().message, {m_file, row.line});
            }
            order.push_back(index);
        }
        reportDoubts();
        merged.keep(order);
        return merged;
    }

private:
    [[nodiscard]] std::string about(const std::string& name, std::string_view cause) const {
        return fmt::format("{}, row \"{}\": {}", m_base.name(), name, cause);
    }

    void warn(const CsvRow& row, const std::string& message) {
        m_diagnostics.push_back({Severity::Warning, m_base.name() + ": " + message, {m_file, row.line}});
    }

    /// A comment, a code fence, the header again, or a line of units under it.
    bool isAside(const CsvRow& row) {
        const bool units = &row == m_body.data() && m_body.size() > 1 && trimmed(row.at(m_layout.key)).empty() &&
                           std::ranges::none_of(row.cells, [](const auto& cell) {
                               return cell && cell->find_first_of("0123456789") == 0;
                           });
        if (units) {
            warn(row, "this line has no name and no number, so it is skipped as a line of units");
        }
        const bool marked = row.at(0).starts_with('#') || row.at(0).starts_with("```");
        return units || (marked && row.cells.size() < m_header.cells.size()) ||
               (row.cells == m_header.cells && row.cells.size() > 1);
    }

    Result<> checkShape(const CsvRow& row, const std::string& name, int earlierLine) {
        if (trimmed(name).empty()) {
            return fail(fmt::format("{}: this row has no name in column {}", m_base.name(), m_layout.key + 1));
        }
        if (earlierLine != 0) {
            return fail(about(name, fmt::format("the row on line {} has this name; rename one", earlierLine)));
        }
        const std::size_t width = m_layout.columns.size();
        for (std::size_t column = width; column < row.cells.size(); ++column) {
            if (!trimmed(row.at(column)).empty()) {
                return fail(about(name, fmt::format("it has {} cells and the header {}; put quotes around a cell "
                                                    "that holds '{}'",
                                                    row.cells.size(), width, m_delimiter)));
            }
        }
        if (row.cells.size() < width && !m_layout.columns.back().name.empty()) {
            const std::string cause = fmt::format("it has only {} of {} cells", row.cells.size(), width);
            m_diagnostics.push_back({Severity::Warning, about(name, cause), {m_file, row.line}});
        }
        return {};
    }

    [[nodiscard]] Result<ValueRecord> recordOf(const CsvRow& row, const std::string& name) const {
        const std::optional<std::size_t> old = m_base.indexOf(name);
        ValueRecord record{{"Name", name}};
        for (std::size_t index = 0; index < std::min(row.cells.size(), m_layout.columns.size()); ++index) {
            const auto& [column, field] = m_layout.columns[index];
            const std::string_view text = row.at(index);
            // A row lacks a column of the user's where its cell is bare, unless that would lose the column or would
            // leave an old value standing.
            const bool silent = field != nullptr ? trimmed(text).empty() && !canBeEmpty(*field)
                                                 : !row.cells[index] && m_filled[index] &&
                                                       (!old || ownValue(*m_base.rows()[*old], column) == nullptr);
            if (index == m_layout.key || column.empty() || silent) {
                continue;
            }
            // Between commas, "1,5" in a user's column is text, as we would write it.
            Result<Value> value =
                field == nullptr && m_delimiter == ',' ? parseCell(nullptr, text) : m_numbers.read(field, text);
            if (!value) {
                return fail(about(name, value.error().message));
            }
            record.push_back({column, std::move(*value)});
        }
        return record;
    }

    void reportDoubts() {
        for (const CsvColumn& column : m_layout.columns) {
            if (column.field == nullptr && !column.name.empty() && !m_base.isGeneric()) {
                warn(m_header, fmt::format("unknown column \"{}\" is kept but has no effect", column.name));
            }
        }
        if (m_body.empty()) {
            if (m_base.isGeneric() && m_base.size() == 0 && m_layout.columns.size() > 1) {
                warn(m_header, "there is no row, and a generic table has only the columns that its rows have");
            }
            return;
        }
        const std::string lastName = lowercase(trimmed(m_body.back().at(m_layout.key)));
        if (lastName == "total" || lastName == "totals" || lastName == "sum") {
            warn(m_body.back(), "this line is read as a row; if it is a spreadsheet's total, remove it");
        }
        const auto hasFractionForName = [&](const CsvRow& row) {
            return row.at(m_layout.key).find('.') != std::string_view::npos && parseNumber(row.at(m_layout.key));
        };
        if (m_header.at(m_layout.key) != "---" && std::ranges::any_of(m_body, hasFractionForName)) {
            warn(m_header, fmt::format("\"{}\" is taken for the rows' names; to choose another column, head it ---",
                                       m_header.at(m_layout.key)));
        }
    }

    const CsvRow& m_header;
    std::span<const CsvRow> m_body;
    const CsvLayout& m_layout;
    char m_delimiter;
    NumberStyle m_numbers;
    const Table& m_base;
    std::string m_file;
    Diagnostics& m_diagnostics;
    std::vector<bool> m_filled;
};

std::string bareIfPossible(const std::string& text) {
    const bool plain = text.find_first_of(",;|\t\"\r\n()") == std::string::npos && trimmed(text) == text;
    return plain ? text : quotedCsv(text);
}

} // namespace

Result<Table> parseTableCsv(std::string bytes, const std::string& file, const Table& base, Diagnostics& diagnostics) {
    Result<DecodedText> decoded =
        kCsvSize.check(bytes.size(), file).and_then([&] { return decodeText(std::move(bytes), file); });
    if (!decoded) {
        return fail(decoded.error());
    }
    std::string& text = decoded->text;
    // DOS's end-of-file mark.
    text.erase(text.find_last_not_of('\x1A') + 1);
    // Excel takes the delimiter from a first line such as "sep=;".
    const bool declared = equalsIgnoringCase(text.substr(0, 4), "sep=") && text.find_first_of("\r\n") == 5;
    const char delimiter = declared ? text[4] : guessDelimiter(text);
    Result<std::vector<CsvRow>> rows =
        splitWithinLimits(std::string_view(text).substr(declared ? 5 : 0), delimiter, file);
    if (!rows) {
        return fail(rows.error());
    }
    std::erase_if(*rows, isBlankRow);
    return findCsvLayout(*rows, base, file).and_then([&](const CsvLayout& layout) {
        if (layout.header > 0) {
            diagnostics.push_back({Severity::Info,
                                   "this line is taken as the header, and what is above it as a title",
                                   {file, (*rows)[layout.header].line}});
        }
        return CsvTableReader(*rows, layout, delimiter, base, file, diagnostics).read();
    });
}

Result<Table> readTableCsv(const std::filesystem::path& path, const Table& base, Diagnostics& diagnostics) {
    return readFileWithin(path, kCsvSize).and_then([&](std::string bytes) {
        return parseTableCsv(std::move(bytes), path.string(), base, diagnostics);
    });
}

std::string formatTableCsv(const Table& table) {
    const auto fields = std::span(table.schema().fields).subspan(1);
    const std::vector<std::string> own = ownColumnNames(table);
    std::string text = "---";
    for (const Field& field : fields) {
        text += ',' + field.name;
    }
    for (const std::string& column : own) {
        text += ',' + bareIfPossible(csvHeadingOf(column));
    }
    for (const Table::RowPointer& row : table.rows()) {
        text += '\n' + bareIfPossible(guardedText(row->name));
        for (const Field& field : fields) {
            text += ',' + quotedCsv(formatCell(&field, field.get(field, row.get())));
        }
        for (const std::string& column : own) {
            const Value* value = ownValue(*row, column);
            text += ',' + (value != nullptr ? quotedCsv(formatCell(nullptr, *value)) : "");
        }
    }
    const bool ascii = std::ranges::all_of(text, [](char letter) { return static_cast<unsigned char>(letter) < 128; });
    return encodeText(text + '\n', ascii ? TextEncoding::Utf8 : TextEncoding::Utf8WithMark);
}

} // namespace trichord
