#include "core/document/row_references.h"

#include "core/base/text.h"
#include "core/document/level_edits.h"
#include "core/model/entity_classes.h"
#include "core/model/project_settings.h"

#include <fmt/core.h>

#include <algorithm>

namespace trichord {
namespace {

std::pair<std::string, std::string> nameKey(std::string_view table, std::string_view row) {
    return {lowercase(table), lowercase(trimmed(row))};
}

bool pointsInto(const Field& field, std::string_view table) {
    const auto inner = [&](const Field& member) { return pointsInto(member, table); };
    return equalsIgnoringCase(field.table, table) || (field.element && inner(*field.element)) ||
           (field.nested != nullptr && std::ranges::any_of(field.nested->fields, inner));
}

bool renameWithin(const Field& field, Value& value, const NameChanges& changes) {
    bool changed = false;
    visitReferences(field, value, [&](const std::string&, const std::string& table, std::string& row) {
        changed = changes.apply(table, row) || changed;
    });
    return changed;
}

Result<> renameInTable(Table& table, std::string_view target, const NameChanges& changes) {
    Result<> result;
    for (const Field& field : table.schema().fields) {
        const std::size_t rows = pointsInto(field, target) ? table.size() : 0;
        for (std::size_t row = 0; result && row < rows; ++row) {
            if (Value value = field.get(field, table.rows()[row].get()); renameWithin(field, value, changes)) {
                result = table.set(row, field.name, value);
            }
        }
    }
    return result;
}

Result<> renameEverywhere(Project& project, const std::string& target, const NameChanges& changes) {
    std::vector<std::string> tables;
    std::ranges::transform(project.tables.all(), std::back_inserter(tables), &Table::name);
    for (const std::string& name : tables) {
        if (Result<> renamed = renameInTable(*project.tables.table(name), target, changes); !renamed) {
            return renamed;
        }
    }
    for (const Field& field : ProjectSettings::schema().fields) {
        if (Value value = field.get(field, project.settings.get()); renameWithin(field, value, changes)) {
            auto settings = std::make_shared<ProjectSettings>(*project.settings);
            field.set(field, settings.get(), value);
            project.settings = settings;
        }
    }
    return renameInLevel(project.level, changes).map([](bool) {});
}

/// Visits the keys that name rows, with their values.
void visitEntityKeys(const Level& level, FunctionRef<void(EntityId, const Entity&, const Field&, Value&)> visit) {
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        const EntityClass* known = findEntityClass(entity.classname());
        for (const Field& field : known != nullptr ? std::span(known->fields) : std::span<const Field>()) {
            if (holdsReferences(field) && !entity.get(field.name).empty()) {
                if (Result<Value> value = entityValue(entity, field)) {
                    visit(id, entity, field, *value);
                }
            }
        }
    });
}

} // namespace

NameChanges::NameChanges(std::span<const RowRename> renames) {
    // For each name of the moment, the old names that have come to it.
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> origins;
    for (const RowRename& rename : renames) {
        const auto from = nameKey(rename.table, rename.from);
        std::vector<std::string> moved = std::exchange(origins[from], {});
        if (!m_newest.contains(from)) {
            moved.push_back(from.second);
        }
        for (const std::string& origin : moved) {
            m_newest[{from.first, origin}] = rename.to;
            origins[nameKey(rename.table, rename.to)].push_back(origin);
        }
    }
}

NameChanges NameChanges::between(const Project& saved, const Project& project) {
    const auto [undone, made] = std::ranges::mismatch(saved.renames, project.renames);
    std::vector<RowRename> steps;
    for (auto step = saved.renames.end(); step != undone;) {
        --step;
        steps.push_back({step->table, step->to, step->from});
    }
    steps.insert(steps.end(), made, project.renames.end());
    return NameChanges(steps);
}

bool NameChanges::apply(std::string_view table, std::string& row) const {
    const auto found = m_newest.find(nameKey(table, row));
    return found != m_newest.end() && std::exchange(row, found->second) != found->second;
}

Result<> renameRows(Project& project, std::string_view tableName,
                    std::span<const std::pair<std::size_t, std::string>> names) {
    const Result<Table*> found = project.tables.require(tableName);
    if (!found) {
        return fail(found.error());
    }
    Table& table = **found;
    std::vector<RowRename> steps;
    Result<> result;
    const auto step = [&](std::size_t row, const std::string& name) {
        if (result && table.rows()[row]->name != name) {
            steps.push_back({table.name(), table.rows()[row]->name, name});
            result = table.set(row, "Name", name);
        }
    };
    // If a name is wanted that another of these rows still has, they all step aside first.
    if (names.size() > 1 && std::ranges::any_of(names, [&](const auto& each) {
            return table.indexOf(each.second).value_or(each.first) != each.first;
        })) {
        for (const auto& [row, name] : names) {
            step(row, table.rows()[row]->name + " (being renamed)");
        }
    }
    for (const auto& [row, name] : names) {
        step(row, name);
    }
    if (!result || steps.empty() || table.isGeneric()) {
        return result;
    }
    project.renames.insert(project.renames.end(), steps.begin(), steps.end());
    return renameEverywhere(project, steps.front().table, NameChanges(steps));
}

Result<bool> renameInLevel(Level& level, const NameChanges& changes) {
    Result<bool> result = false;
    visitEntityKeys(Level(level), [&](EntityId id, const Entity&, const Field& field, Value& value) {
        if (result && renameWithin(field, value, changes)) {
            result = setProperty(level, id, field.name, formatValue(value)).map([] { return true; });
        }
    });
    return result;
}

std::vector<RowUse> usesInLevel(const Level& level) {
    std::vector<RowUse> uses;
    visitEntityKeys(level, [&](EntityId id, const Entity& entity, const Field& field, Value& value) {
        visitReferences(field, value, [&](const std::string& path, const std::string& table, const std::string& row) {
            uses.push_back({.table = table,
                            .row = row,
                            .label = fmt::format("{} entity › {}", entity.classname(), path),
                            .entity = id,
                            .place = {level.file, entity.source.line}});
        });
    });
    return uses;
}

std::vector<RowUse> usesOf(const Project& project, std::string_view table, std::string_view row) {
    const auto wanted = nameKey(table, row);
    std::vector<RowUse> uses;
    const auto search = [&](const Field& field, const void* object, const std::string& owner, const std::string& user) {
        Value value = field.get(field, object);
        visitReferences(field, value, [&](const std::string& path, const std::string& into, const std::string& name) {
            if (nameKey(into, name) == wanted) {
                const std::string label = owner.empty() ? path : fmt::format("{} › {} › {}", owner, user, path);
                uses.push_back({into, name, label, owner, user, path});
            }
        });
    };
    for (const Table& each : project.tables.all()) {
        for (const Field& field : each.schema().fields) {
            for (const Table::RowPointer& user : each.rows().first(pointsInto(field, table) ? each.size() : 0)) {
                search(field, user.get(), each.name(), user->name);
            }
        }
    }
    for (const Field& field : ProjectSettings::schema().fields) {
        search(field, project.settings.get(), "", "");
    }
    std::ranges::copy_if(usesInLevel(project.level), std::back_inserter(uses),
                         [&](const RowUse& use) { return nameKey(use.table, use.row) == wanted; });
    return uses;
}

} // namespace trichord
