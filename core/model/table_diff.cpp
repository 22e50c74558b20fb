#include "core/model/table_diff.h"

#include "core/model/table_columns.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

Value storedValue(const Schema& schema, const Row& row, const std::string& column) {
    if (const Field* field = schema.find(column)) {
        return field->get(*field, &row);
    }
    const Value* value = ownValue(row, column);
    return value != nullptr ? *value : Value();
}

std::vector<CellChange> diffRows(const Schema& schema, const Row& before, const Row& after) {
    std::vector<CellChange> cells;
    if (&before == &after) {
        return cells;
    }
    for (const Field& field : schema.fields) {
        CellChange cell{field.name, field.get(field, &before), field.get(field, &after)};
        if (cell.before != cell.after) {
            cells.push_back(std::move(cell));
        }
    }
    for (const auto& [name, value] : after.unknown) {
        if (const Value* old = ownValue(before, name); old == nullptr || *old != value) {
            cells.push_back({name, old != nullptr ? *old : Value(), value});
        }
    }
    for (const auto& [name, value] : before.unknown) {
        if (ownValue(after, name) == nullptr) {
            cells.push_back({name, value, {}});
        }
    }
    return cells;
}

/// Their value came from a table like this one, so it fits.
void takeCell(Table& table, std::size_t row, const CellChange& cell, const Row& theirs) {
    if (table.schema().find(cell.column) != nullptr || ownValue(theirs, cell.column) != nullptr) {
        std::ignore = table.merge({{"Name", table.rows()[row]->name}, {cell.column, cell.after}});
        return;
    }
    ValueRecord own = table.rows()[row]->unknown;
    std::erase_if(own, [&](const NamedValue& member) { return member.name == cell.column; });
    table.setUnknown(row, std::move(own));
}

/// Where members or items were added or removed, the whole is one change.
void addInnermost(const std::string& path, const Value& before, const Value& after, std::vector<CellChange>& changes) {
    const auto* was = before.getIf<ValueRecord>();
    const auto* now = after.getIf<ValueRecord>();
    const auto* oldItems = before.getIf<ValueList>();
    const auto* newItems = after.getIf<ValueList>();
    if (was != nullptr && now != nullptr && std::ranges::equal(*was, *now, {}, &NamedValue::name, &NamedValue::name)) {
        for (std::size_t index = 0; index < was->size(); ++index) {
            addInnermost(path + '.' + (*was)[index].name, (*was)[index].value, (*now)[index].value, changes);
        }
    } else if (oldItems != nullptr && newItems != nullptr && oldItems->size() == newItems->size()) {
        for (std::size_t index = 0; index < oldItems->size(); ++index) {
            addInnermost(path + '.' + std::to_string(index), (*oldItems)[index], (*newItems)[index], changes);
        }
    } else if (before != after) {
        changes.push_back({path, before, after});
    }
}

} // namespace

std::vector<RowChange> diffTables(const Table& before, const Table& after) {
    std::vector<RowChange> changes;
    for (const Table::RowPointer& row : after.rows()) {
        const std::optional<std::size_t> old = before.indexOf(row->name);
        if (!old) {
            changes.push_back({RowFate::Added, row->name});
        } else if (auto cells = diffRows(after.schema(), *before.rows()[*old], *row); !cells.empty()) {
            changes.push_back({RowFate::Changed, row->name, std::move(cells)});
        }
    }
    for (const Table::RowPointer& row : before.rows()) {
        if (!after.indexOf(row->name)) {
            changes.push_back({RowFate::Removed, row->name});
        }
    }
    return changes;
}

std::vector<CellChange> innermostChanges(std::span<const CellChange> cells) {
    std::vector<CellChange> changes;
    for (const CellChange& cell : cells) {
        addInnermost(cell.column, cell.before, cell.after, changes);
    }
    return changes;
}

bool sameRows(const Table& a, const Table& b) {
    return a.sharesAllWith(b) || std::ranges::equal(a.rows(), b.rows(), [&](const auto& one, const auto& other) {
               return diffRows(a.schema(), *one, *other).empty();
           });
}

std::string summarizeChanges(std::span<const RowChange> changes) {
    const auto count = [&](RowFate fate) { return std::ranges::count(changes, fate, &RowChange::fate); };
    return fmt::format("{} row{} added, {} changed, {} removed", count(RowFate::Added),
                       count(RowFate::Added) == 1 ? "" : "s", count(RowFate::Changed), count(RowFate::Removed));
}

Table mergeChanges(const Table& base, const Table& ours, const Table& theirs, Diagnostics& diagnostics) {
    if (sameRows(base, ours)) {
        return theirs;
    }
    Table merged = ours;
    std::vector<bool> dropped(ours.size() + theirs.size());
    for (const RowChange& change : diffTables(base, theirs)) {
        const auto warn = [&](const std::string& conflict) {
            diagnostics.push_back({Severity::Warning, fmt::format("{}, row \"{}\": {}; your unsaved edit stands",
                                                                  ours.name(), change.row, conflict)});
        };
        const std::optional<std::size_t> mine = ours.indexOf(change.row);
        const std::size_t inBase = base.indexOf(change.row).value_or(0);
        const std::size_t inTheirs = theirs.indexOf(change.row).value_or(0);
        if (!mine) {
            if (change.fate == RowFate::Added) {
                std::ignore = merged.add(theirs.record(inTheirs));
            } else if (change.fate == RowFate::Changed) {
                warn("the file changed it, but you renamed or deleted it");
            }
        } else if (change.fate == RowFate::Removed) {
            dropped[*mine] = diffRows(ours.schema(), *base.rows()[inBase], *ours.rows()[*mine]).empty();
            if (!dropped[*mine]) {
                warn("the file no longer has it");
            }
        } else if (change.fate == RowFate::Added && ours.record(*mine) != theirs.record(inTheirs)) {
            warn("the file now has a row of this name too");
        }
        for (const CellChange& cell : mine ? std::span(change.cells) : std::span<const CellChange>()) {
            const Value value = storedValue(ours.schema(), *ours.rows()[mine.value_or(0)], cell.column);
            if (value == cell.before) {
                takeCell(merged, mine.value_or(0), cell, *theirs.rows()[inTheirs]);
            } else if (value != cell.after) {
                warn(fmt::format("{}: the file now has \"{}\"", cell.column, formatValue(cell.after)));
            }
        }
    }
    std::vector<std::size_t> order;
    for (std::size_t row = 0; row < merged.size(); ++row) {
        if (!dropped[row]) {
            order.push_back(row);
        }
    }
    merged.keep(order);
    return merged;
}

} // namespace trichord
