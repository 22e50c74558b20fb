#include "core/model/tables.h"

#include "core/base/text.h"
#include "core/model/robot_row.h"
#include "core/model/ship_row.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

std::string nameIn(const ValueRecord& record) {
    const Value* name = findMember(record, "Name");
    return name != nullptr ? formatValue(*name) : "";
}

Result<> renameReferences(Table& table, std::string_view target, std::string_view from, const std::string& to) {
    for (std::size_t row = 0; row < table.size(); ++row) {
        ValueRecord record = table.record(row);
        visitReferences(table.schema(), record, [&](const std::string&, const std::string& into, std::string& name) {
            if (into == target && equalsIgnoringCase(trimmed(name), trimmed(from))) {
                name = to;
            }
        });
        if (auto merged = table.merge(record); !merged) {
            return merged;
        }
    }
    return {};
}

} // namespace

Table::Table(const Schema& schema, Copy copy)
    : m_schema(&schema), m_copy(copy), m_rows(std::make_shared<std::vector<RowPointer>>()) {}

std::optional<std::size_t> Table::indexOf(std::string_view rowName) const {
    const auto found = std::ranges::find_if(
        *m_rows, [&](const RowPointer& row) { return equalsIgnoringCase(trimmed(row->name), trimmed(rowName)); });
    return found != m_rows->end() ? std::optional<std::size_t>(found - m_rows->begin()) : std::nullopt;
}

Result<Value> Table::get(std::size_t row, std::string_view path) const {
    return getField(*m_schema, m_rows->at(row).get(), path);
}

ValueRecord Table::record(std::size_t row) const {
    return toRecord(*m_schema, m_rows->at(row).get());
}

Result<> Table::edit(std::size_t row, std::string_view label, FunctionRef<Result<>(Row*)> change) {
    const bool adding = row == size();
    const std::shared_ptr<Row> draft = m_copy(adding ? nullptr : (*m_rows)[row].get());
    if (const auto changed = change(draft.get()); !changed) {
        return fail(fmt::format("{}, row \"{}\": {}", name(), label, changed.error().message));
    }
    if (trimmed(draft->name).empty()) {
        return fail(fmt::format("{}: a row needs a Name", name()));
    }
    if (indexOf(draft->name).value_or(row) != row) {
        return fail(fmt::format("{} already has a row named \"{}\"", name(), draft->name));
    }
    if (!adding && toRecord(*m_schema, draft.get()) == record(row)) {
        return {};
    }
    if (m_rows.use_count() > 1) {
        m_rows = std::make_shared<std::vector<RowPointer>>(*m_rows);
    }
    (adding ? m_rows->emplace_back() : (*m_rows)[row]) = draft;
    return {};
}

Result<> Table::set(std::size_t row, std::string_view path, const Value& value) {
    return edit(row, m_rows->at(row)->name, [&](Row* draft) { return setField(*m_schema, draft, path, value); });
}

Result<> Table::add(const ValueRecord& record) {
    return edit(size(), nameIn(record), [&](Row* draft) { return applyRecord(*m_schema, draft, record); });
}

Result<> Table::merge(const ValueRecord& record) {
    const std::string rowName = nameIn(record);
    return edit(indexOf(rowName).value_or(size()), rowName,
                [&](Row* draft) { return applyRecord(*m_schema, draft, record); });
}

void Table::erase(std::size_t row) {
    if (row < size()) {
        m_rows = std::make_shared<std::vector<RowPointer>>(*m_rows);
        m_rows->erase(m_rows->begin() + static_cast<std::ptrdiff_t>(row));
    }
}

void Table::clear() {
    m_rows = std::make_shared<std::vector<RowPointer>>();
}

Tables::Tables()
    : m_tables{Table::of<ShipRow>(),   Table::of<RobotRow>(), Table::of<LauncherRow>(), Table::of<ProjectileRow>(),
               Table::of<DamageRow>(), Table::of<SpamRow>(),  Table::of<AmmoRow>(),     Table::of<PickupRow>()} {}

const Table* Tables::table(std::string_view name) const {
    const auto found =
        std::ranges::find_if(m_tables, [&](const Table& table) { return equalsIgnoringCase(table.name(), name); });
    return found != m_tables.end() ? &*found : nullptr;
}

Table* Tables::table(std::string_view name) {
    const Table* found = std::as_const(*this).table(name);
    return found != nullptr ? &m_tables[found - m_tables.data()] : nullptr;
}

Result<Table*> Tables::require(std::string_view name) {
    if (Table* found = table(name)) {
        return found;
    }
    std::vector<std::string_view> names;
    std::ranges::transform(m_tables, std::back_inserter(names), &Table::name);
    return fail(fmt::format("no table \"{}\"; there are {}", name, fmt::join(names, ", ")));
}

Table::RowPointer Tables::findRow(std::string_view tableName, std::string_view rowName) const {
    const Table* found = table(tableName);
    const auto row = found != nullptr ? found->indexOf(rowName) : std::nullopt;
    return row ? found->rows()[*row] : nullptr;
}

Result<> Tables::set(std::string_view tableName, std::string_view rowName, std::string_view path, const Value& value) {
    const auto found = require(tableName);
    if (!found) {
        return fail(found.error());
    }
    Table& edited = **found;
    const auto row = edited.indexOf(rowName);
    if (!row) {
        return fail(describeMissingRow(*this, edited.name(), rowName));
    }
    const std::string before = edited.rows()[*row]->name;
    Result<> result = edited.set(*row, path, value);
    const std::string after = edited.rows()[*row]->name;
    for (Table& other : m_tables) {
        if (result && before != after) {
            result = renameReferences(other, edited.name(), before, after);
        }
    }
    return result;
}

Result<> Tables::assign(std::string_view assignment) {
    const std::string_view target = trimmed(assignment.substr(0, assignment.find('=')));
    if (assignment.find('=') == std::string_view::npos || std::ranges::count(target, '.') < 2) {
        return fail(fmt::format("expected TABLE.ROW.FIELD=VALUE, found \"{}\"", assignment));
    }
    const std::string_view tableName = target.substr(0, target.find('.'));
    const std::string_view rest = target.substr(tableName.size() + 1);
    // Both row names and paths may hold dots, so the longest name that is a row wins.
    std::size_t split = rest.find('.');
    for (std::size_t dot = split; dot != std::string_view::npos; dot = rest.find('.', dot + 1)) {
        split = findRow(tableName, rest.substr(0, dot)) ? dot : split;
    }
    return set(tableName, rest.substr(0, split), rest.substr(split + 1),
               std::string(trimmed(assignment.substr(assignment.find('=') + 1))));
}

bool Tables::sharesAllWith(const Tables& other) const {
    return std::ranges::equal(m_tables, other.m_tables, &Table::sharesAllWith);
}

std::string describeMissingRow(const Tables& tables, std::string_view table, std::string_view row) {
    constexpr std::size_t kMostListed = 12;
    std::string message = fmt::format("no row \"{}\" in {}", row, table);
    const Table* found = tables.table(table);
    for (std::size_t index = 0; found != nullptr && index < std::min(found->size(), kMostListed + 1); ++index) {
        message += index == 0 ? "; it has " : ", ";
        message += index < kMostListed ? found->rows()[index]->name : "...";
    }
    return message;
}

std::vector<TableProblem> validate(const Tables& tables) {
    std::vector<TableProblem> problems;
    for (const Table& table : tables.all()) {
        for (const Table::RowPointer& row : table.rows()) {
            ValueRecord record = toRecord(table.schema(), row.get());
            visitReferences(table.schema(), record,
                            [&](const std::string& path, const std::string& into, const std::string& name) {
                                if (!tables.findRow(into, name)) {
                                    problems.push_back({table.name(), row->name, path,
                                                        fmt::format("{}, row \"{}\": {}: {}", table.name(), row->name,
                                                                    path, describeMissingRow(tables, into, name))});
                                }
                            });
        }
    }
    return problems;
}

} // namespace trichord
