#include "core/document/grid_edits.h"

#include "core/base/text.h"
#include "core/document/row_references.h"
#include "core/document/table_edits.h"
#include "core/model/project_settings.h"
#include "core/schema/cell_text.h"
#include "core/schema/number_style.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace trichord {
namespace {

bool isFillable(const TableColumn& column) {
    return column.kind != ColumnKind::Computed && column.name() != "Name";
}

std::vector<std::size_t> rowsOtherThan(const Table& table, std::span<const std::size_t> rows) {
    std::vector<bool> given(table.size());
    for (const std::size_t row : rows) {
        given.at(row) = true;
    }
    std::vector<std::size_t> others(table.size());
    std::iota(others.begin(), others.end(), 0);
    std::erase_if(others, [&](std::size_t row) { return given[row]; });
    return others;
}

Result<> checkNewColumn(const Table& table, const std::string& name) {
    if (trimmed(name).empty()) {
        return fail("a column needs a name");
    }
    if (table.schema().find(name) != nullptr || std::ranges::count(ownColumnNames(table), name) > 0) {
        return fail(fmt::format("{} already has a column named \"{}\"", table.name(), name));
    }
    return {};
}

void changeOwnValues(Table& table, FunctionRef<void(ValueRecord&)> change) {
    for (std::size_t row = 0; row < table.size(); ++row) {
        ValueRecord own = table.rows()[row]->unknown;
        change(own);
        table.setUnknown(row, std::move(own));
    }
}

/// New rows take the pasted names at once, or their first names would count as renamed ones.
Result<> addPastedRows(Table& table, CellBlock& block, std::span<const std::vector<std::string>> grid) {
    const auto named =
        static_cast<std::size_t>(std::ranges::find(block.columns, "Name", &TableColumn::name) - block.columns.begin());
    FreeNames names(table);
    const ValueRecord blank = blankRow(table);
    for (std::size_t line = block.rows.size(); line < grid.size(); ++line) {
        const bool hasName = named < block.columns.size() && named < grid[line].size() && !grid[line][named].empty();
        ValueRecord record = blank;
        record.push_back({"Name", names.take(hasName ? unguardedText(grid[line][named]) : "NewRow")});
        block.rows.push_back(table.size());
        if (Result<> added = table.add(record); !added) {
            return added;
        }
    }
    return {};
}

} // namespace

Result<> setCells(Project& project, std::string_view tableName, std::span<const CellEdit> edits) {
    return project.tables.require(tableName).and_then([&](Table* table) -> Result<> {
        std::vector<std::pair<std::size_t, std::string>> names;
        // A row is copied once for each run of its cells.
        for (std::size_t at = 0; at < edits.size();) {
            const std::size_t row = edits[at].row;
            if (row >= table->size()) {
                return fail("the row no longer exists");
            }
            ValueRecord record{{"Name", table->rows()[row]->name}};
            for (; at < edits.size() && edits[at].row == row; ++at) {
                if (equalsIgnoringCase(edits[at].column, "Name")) {
                    names.emplace_back(row, formatValue(edits[at].value));
                } else {
                    record.push_back({edits[at].column, edits[at].value});
                }
            }
            if (Result<> merged = record.size() > 1 ? table->merge(record) : Result<>(); !merged) {
                return merged;
            }
        }
        return renameRows(project, tableName, names);
    });
}

Result<> fillDown(Project& project, std::string_view tableName, const CellBlock& block) {
    return project.tables.require(tableName).and_then([&](const Table* table) {
        std::vector<CellEdit> edits;
        for (std::size_t line = 1; line < block.rows.size(); ++line) {
            for (const TableColumn& column : block.columns) {
                if (isFillable(column)) {
                    const Value value =
                        column.valueIn(*table->rows()[block.rows.front()], project.tables, project.settings->rules);
                    edits.push_back({block.rows[line], column.name(), value != Value() ? value : ""});
                }
            }
        }
        return setCells(project, tableName, edits);
    });
}

Result<> resetCells(Project& project, std::string_view table, const CellBlock& block) {
    std::vector<CellEdit> edits;
    for (const std::size_t row : block.rows) {
        for (const TableColumn& column : block.columns) {
            if (isFillable(column)) {
                edits.push_back({row, column.name(), column.kind == ColumnKind::Own ? "" : column.field->defaultValue});
            }
        }
    }
    return setCells(project, table, edits);
}

std::vector<std::vector<std::string>> copyCells(const Project& project, const Table& table, const CellBlock& block) {
    std::vector<std::vector<std::string>> grid;
    for (const std::size_t row : block.rows) {
        std::vector<std::string>& line = grid.emplace_back();
        for (const TableColumn& column : block.columns) {
            const Value value = column.valueIn(*table.rows()[row], project.tables, project.settings->rules);
            const bool absent = value == Value() && ownValue(*table.rows()[row], column.name()) == nullptr;
            line.push_back(absent ? "" : formatCell(column.cellField(), value));
        }
    }
    return grid;
}

Result<> pasteCells(Project& project, std::string_view tableName, CellBlock block,
                    std::span<const std::vector<std::string>> grid) {
    const Result<Table*> table = project.tables.require(tableName);
    if (!table || grid.empty()) {
        return table.map([](const Table*) {});
    }
    const std::size_t width = std::ranges::max(grid, {}, &std::vector<std::string>::size).size();
    if (width > block.columns.size()) {
        return fail(fmt::format("the clipboard has {} columns, and there is room for {}", width, block.columns.size()));
    }
    NumberStyle numbers;
    for (const std::vector<std::string>& line : grid) {
        std::ranges::for_each(line, [&](const std::string& cell) { numbers.learnFrom(cell); });
    }
    const std::size_t oldRows = block.rows.size();
    if (Result<> added = addPastedRows(**table, block, grid); !added) {
        return added;
    }
    std::vector<CellEdit> edits;
    for (std::size_t line = 0; line < block.rows.size(); ++line) {
        const std::vector<std::string>& cells = grid[line % grid.size()];
        const Row& row = *(*table)->rows()[block.rows[line]];
        for (std::size_t at = 0; width > 0 && at < block.columns.size(); ++at) {
            const TableColumn& column = block.columns[at];
            if (at % width >= cells.size() || column.kind == ColumnKind::Computed ||
                (column.name() == "Name" && line >= oldRows)) {
                continue;
            }
            const std::string& text = cells[at % width];
            if (text.empty() && (column.kind == ColumnKind::Own ? ownValue(row, column.name()) == nullptr
                                                                : !canBeEmpty(*column.field))) {
                continue;
            }
            Result<Value> value = numbers.read(column.cellField(), text);
            if (!value) {
                return fail(fmt::format("{}, row \"{}\": {}", tableName, row.name, value.error().message));
            }
            edits.push_back({block.rows[line], column.name(), std::move(*value)});
        }
    }
    return setCells(project, tableName, edits);
}

Result<std::vector<std::size_t>> duplicateRows(Project& project, std::string_view tableName,
                                               std::span<const std::size_t> rows) {
    return project.tables.require(tableName).and_then([&](Table* table) -> Result<std::vector<std::size_t>> {
        const std::size_t oldSize = table->size();
        FreeNames names(*table);
        for (const std::size_t row : rows) {
            ValueRecord record = table->record(row);
            record.front().value = names.take(table->rows()[row]->name);
            if (const Result<> added = table->add(record); !added) {
                return fail(added.error());
            }
        }
        const std::size_t first = rows.empty() ? oldSize : std::ranges::max(rows) + 1;
        std::vector<std::size_t> order(table->size());
        std::iota(order.begin(), order.end(), 0);
        const auto at = [&](std::size_t row) { return order.begin() + static_cast<std::ptrdiff_t>(row); };
        const std::vector<std::size_t> copies(at(first), at(first + rows.size()));
        std::rotate(at(first), at(oldSize), order.end());
        table->keep(order);
        return copies;
    });
}

Result<> deleteRows(Project& project, std::string_view tableName, std::span<const std::size_t> rows) {
    return project.tables.require(tableName).map([&](Table* table) { table->keep(rowsOtherThan(*table, rows)); });
}

Result<> moveRowsToTop(Project& project, std::string_view tableName, std::span<const std::size_t> rows) {
    return project.tables.require(tableName).map([&](Table* table) {
        std::vector<std::size_t> order = rowsOtherThan(*table, rows);
        order.insert(order.begin(), rows.begin(), rows.end());
        table->keep(order);
    });
}

Result<> addColumn(Project& project, std::string_view tableName, const std::string& name) {
    return project.tables.require(tableName).and_then([&](Table* table) {
        // Only rows hold columns.
        return checkNewColumn(*table, name)
            .and_then([&] {
                return table->size() == 0 ? table->add({{"Name", "NewRow"}}) : Result<>();
            })
            .map([&] { changeOwnValues(*table, [&](ValueRecord& own) {
                           own.push_back({name, ""});
                       }); });
    });
}

Result<> renameColumn(Project& project, std::string_view tableName, const std::string& from, const std::string& to) {
    const auto rename = [&](ValueRecord& own) {
        for (NamedValue& member : own) {
            member.name = member.name == from ? to : member.name;
        }
    };
    return project.tables.require(tableName).and_then([&](Table* table) {
        return from == to ? Result<>() : checkNewColumn(*table, to).map([&] { changeOwnValues(*table, rename); });
    });
}

Result<> removeColumn(Project& project, std::string_view tableName, const std::string& name) {
    return project.tables.require(tableName).map([&](Table* table) {
        changeOwnValues(*table, [&](ValueRecord& own) {
            std::erase_if(own, [&](const NamedValue& member) { return member.name == name; });
        });
    });
}

} // namespace trichord
