#include "importers/tables/csv_layout.h"

#include "core/base/text.h"
#include "core/schema/cell_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace trichord {
namespace {

constexpr std::size_t kMostTitleRows = 30;

std::string squeezed(std::string_view heading) {
    std::string letters = lowercase(heading);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return letters;
}

/// "Full Thrust" and "FullThrust" are `full_thrust`.
const Field* fieldHeaded(const Schema& schema, std::string_view heading) {
    const auto found = std::ranges::find(schema.fields.begin() + 1, schema.fields.end(), squeezed(trimmed(heading)),
                                         [](const Field& field) { return squeezed(field.name); });
    return found != schema.fields.end() ? &*found : nullptr;
}

bool isNameWithUnderscores(std::string_view heading) {
    return equalsIgnoringCase(heading.substr(0, heading.find_last_not_of('_') + 1), "Name");
}

std::vector<std::string_view> filledCells(const CsvRow& row) {
    std::vector<std::string_view> cells;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (!trimmed(row.at(column)).empty()) {
            cells.push_back(trimmed(row.at(column)));
        }
    }
    return cells;
}

std::size_t usualFilling(std::span<const CsvRow> rows) {
    std::map<std::size_t, int> counts;
    for (const CsvRow& row : rows.first(std::min(rows.size(), 4 * kMostTitleRows))) {
        ++counts[filledCells(row).size()];
    }
    return std::max_element(counts.rbegin(), counts.rend(), [](auto a, auto b) { return a.second < b.second; })->first;
}

std::optional<std::size_t> findHeader(const std::vector<CsvRow>& rows, const Table& table) {
    const std::size_t usual = usualFilling(rows);
    for (std::size_t index = 0; index < std::min(rows.size(), kMostTitleRows); ++index) {
        const std::vector<std::string_view> cells = filledCells(rows[index]);
        const auto known = std::ranges::count_if(
            cells, [&](std::string_view cell) { return fieldHeaded(table.schema(), cell) != nullptr; });
        // The column of names may have no heading.
        const std::size_t filling = cells.size() + (rows[index].at(0).empty() && cells.size() > 1 ? 1 : 0);
        const bool keyed = cells.front() == "---" || equalsIgnoringCase(cells.front(), "Name");
        const bool wide = filling >= usual || (filling > 2 && 2 * filling > usual);
        if ((keyed && (filling > 1 || usual == 1)) || (table.isGeneric() ? wide : known > 1 || (known == 1 && wide))) {
            return index;
        }
    }
    return std::nullopt;
}

bool holdsUniqueNames(std::span<const CsvRow> rows, std::size_t column) {
    std::set<std::string> seen;
    return std::ranges::all_of(rows, [&](const CsvRow& row) {
        return !trimmed(row.at(column)).empty() && seen.insert(lowercase(trimmed(row.at(column)))).second;
    });
}

/// The first column, as in Unreal, unless the columns have plainly been rearranged.
std::size_t findKey(std::span<const CsvRow> rows, const Table& table, std::size_t first) {
    const auto headed = [&](std::string_view heading) -> std::optional<std::size_t> {
        for (std::size_t column = 0; column < rows.front().cells.size(); ++column) {
            if (equalsIgnoringCase(trimmed(rows.front().at(column)), heading)) {
                return column;
            }
        }
        return std::nullopt;
    };
    const bool firstWillDo =
        table.isGeneric() && !rows.front().at(first).empty() && holdsUniqueNames(rows.subspan(1), first);
    return headed("---").value_or(firstWillDo ? first : headed("Name").value_or(first));
}

} // namespace

Result<CsvLayout> findCsvLayout(const std::vector<CsvRow>& rows, const Table& table, const std::string& file) {
    if (rows.empty()) {
        return fail("the file is empty, but should hold a header and rows", {file});
    }
    const std::optional<std::size_t> found = findHeader(rows, table);
    if (!found) {
        return fail(fmt::format("no line is a header that names fields of {}; for columns of your own, the table is "
                                "generic",
                                table.name()),
                    {file, rows.front().line});
    }
    const auto body = std::span(rows).subspan(*found);
    const CsvRow& header = body.front();
    const auto isUsed = [&](std::size_t column) {
        return std::ranges::any_of(body, [&](const CsvRow& row) { return !trimmed(row.at(column)).empty(); });
    };
    std::size_t first = 0;
    while (!isUsed(first)) {
        ++first;
    }
    CsvLayout layout{.header = *found, .key = findKey(body, table, first)};
    const Schema& schema = table.schema();
    std::set<const Field*> spelledOut;
    for (std::size_t column = 0; column < header.cells.size(); ++column) {
        spelledOut.insert(schema.find(trimmed(header.at(column))));
    }
    std::set<std::string> seen;
    for (std::size_t index = 0; index < header.cells.size(); ++index) {
        CsvColumn& column = layout.columns.emplace_back(CsvColumn{unguardedText(header.at(index))});
        const Field* alike = fieldHeaded(schema, column.name);
        if (index == layout.key) {
            if (alike != nullptr) {
                return fail(fmt::format("the first column must hold the rows' names, but is headed \"{}\"; add a "
                                        "column headed Name",
                                        column.name),
                            {file, header.line});
            }
            column.field = &schema.fields.front();
        } else if (isNameWithUnderscores(column.name)) {
            column.name += '_';
        } else if (column.name.empty() && isUsed(index)) {
            column.name = fmt::format("Column {}", index + 1);
        } else if (alike != nullptr) {
            column.field = schema.find(trimmed(column.name)) != nullptr
                               ? schema.find(trimmed(column.name))
                               : (spelledOut.contains(alike) ? nullptr : alike);
        }
        column.name = column.field != nullptr ? column.field->name : column.name;
        if (!column.name.empty() && !seen.insert(column.name).second) {
            return fail(fmt::format("two columns are headed \"{}\"; remove or rename one", header.at(index)),
                        {file, header.line});
        }
    }
    return layout;
}

std::string csvHeadingOf(std::string_view column) {
    return guardedText(column.substr(0, column.size() - (isNameWithUnderscores(column) ? 1 : 0)));
}

} // namespace trichord
