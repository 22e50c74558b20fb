#include "core/model/tables.h"

#include "core/base/text.h"
#include "core/model/aircraft_row.h"
#include "core/model/robot_row.h"
#include "core/model/table_extras.h"

#include <fmt/format.h>

#include <algorithm>

namespace trichord {
namespace {

std::vector<const Field*> referringFields(const Schema& schema) {
    std::vector<const Field*> fields;
    for (const Field& field : schema.fields) {
        if (holdsReferences(field)) {
            fields.push_back(&field);
        }
    }
    return fields;
}

Result<> renameReferences(Table& table, std::string_view target, std::string_view from, const std::string& to) {
    const std::vector<const Field*> fields = referringFields(table.schema());
    for (std::size_t row = 0; row < table.size(); ++row) {
        for (const Field* field : fields) {
            Value value = field->get(*field, table.rows()[row].get());
            bool changed = false;
            visitReferences(*field, value, [&](const std::string&, const std::string& into, std::string& name) {
                if (into == target && equalsIgnoringCase(trimmed(name), trimmed(from))) {
                    name = to;
                    changed = true;
                }
            });
            if (auto set = changed ? table.set(row, field->name, value) : Result<>(); !set) {
                return set;
            }
        }
    }
    return {};
}

} // namespace

Tables::Tables()
    : m_tables{Table::of<ShipRow>(),       Table::of<RobotRow>(),  Table::of<LauncherRow>(),
               Table::of<ProjectileRow>(), Table::of<DamageRow>(), Table::of<SpamRow>(),
               Table::of<AmmoRow>(),       Table::of<PickupRow>(), Table::of<AircraftRow>()} {}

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

Result<Table*> Tables::addGeneric(std::string_view name) {
    // The name becomes a file's.
    if (name.empty() || name != trimmed(name) || name.starts_with('.') ||
        name.find_first_of("/\\:*?\"<>|\t\r\n") != std::string_view::npos) {
        return fail(fmt::format("\"{}\" cannot name a table, since it cannot name a file", name));
    }
    if (table(name) != nullptr) {
        return fail(fmt::format("there is already a table named \"{}\"", name));
    }
    const auto next = std::ranges::find_if(
        m_tables, [&](const Table& other) { return other.isGeneric() && lowercase(other.name()) > lowercase(name); });
    return &*m_tables.insert(next, Table::generic(std::string(name)));
}

void Tables::removeGeneric(std::string_view name) {
    std::erase_if(m_tables,
                  [&](const Table& each) { return each.isGeneric() && equalsIgnoringCase(each.name(), name); });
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
        const std::vector<const Field*> fields = referringFields(table.schema());
        for (const Table::RowPointer& row : table.rows()) {
            const auto check = [&](const std::string& path, const std::string& into, const std::string& name) {
                if (!tables.findRow(into, name)) {
                    problems.push_back({table.name(), row->name, path,
                                        fmt::format("{}, row \"{}\": {}: {}", table.name(), row->name, path,
                                                    describeMissingRow(tables, into, name))});
                }
            };
            for (const Field* field : fields) {
                Value value = field->get(*field, row.get());
                visitReferences(*field, value, check);
            }
        }
        for (const auto& validator : table.extras().validators) {
            std::ranges::move(validator(tables), std::back_inserter(problems));
        }
    }
    return problems;
}

} // namespace trichord
