#include "core/document/table_edits.h"

#include "core/base/text.h"
#include "core/document/level_edits.h"
#include "core/model/entity_classes.h"
#include "core/model/project_settings.h"

namespace trichord {
namespace {

struct RowPlace {
    Table* table;
    std::size_t index;

    [[nodiscard]] const std::string& name() const { return table->rows()[index]->name; }
};

Result<RowPlace> findRow(Project& project, std::string_view tableName, std::string_view row) {
    return project.tables.require(tableName).and_then([&](Table* table) -> Result<RowPlace> {
        if (const auto index = table->indexOf(row)) {
            return RowPlace{table, *index};
        }
        return fail(describeMissingRow(project.tables, table->name(), row));
    });
}

Result<std::string> addUnderFreeName(Table& table, std::string_view wanted, ValueRecord fields) {
    const std::string stem(wanted.substr(0, wanted.find_last_not_of("0123456789") + 1));
    std::string name(wanted);
    for (int number = 2; table.indexOf(name); ++number) {
        name = stem + std::to_string(number);
    }
    std::erase_if(fields, [](const NamedValue& field) { return field.name == "Name"; });
    fields.push_back({"Name", name});
    return table.add(fields).map([&] { return name; });
}

Result<> renameInSettings(Project& project, const std::string& table, const std::string& from, const std::string& to) {
    std::vector<std::string> paths;
    ValueRecord record = toRecord(ProjectSettings::schema(), project.settings.get());
    visitReferences(ProjectSettings::schema(), record,
                    [&](const std::string& path, const std::string& into, const std::string& name) {
                        if (into == table && equalsIgnoringCase(name, from)) {
                            paths.push_back(path);
                        }
                    });
    Result<> result;
    for (const std::string& path : paths) {
        result = result.and_then([&] { return setSetting(project, path, to); });
    }
    return result;
}

Result<> renameInLevel(Level& level, const std::string& table, const std::string& from, const std::string& to) {
    Result<> result;
    const auto before = level.entities;
    before.forEach([&](EntityId id, const Entity& entity) {
        const EntityClass* entityClass = findEntityClass(entity.classname());
        if (entityClass == nullptr) {
            return;
        }
        for (const Field& field : entityClass->fields) {
            if (result && field.table == table && equalsIgnoringCase(entity.get(field.name), from)) {
                result = setProperty(level, id, field.name, to);
            }
        }
    });
    return result;
}

} // namespace

Result<> setCell(Project& project, std::string_view table, std::string_view row, std::string_view path,
                 const Value& value) {
    const Result<RowPlace> place = findRow(project, table, row);
    if (!place) {
        return fail(place.error());
    }
    const std::string before = place->name();
    Result<> result = project.tables.set(table, before, path, value);
    if (!result || place->name() == before) {
        return result;
    }
    return renameInSettings(project, place->table->name(), before, place->name()).and_then([&] {
        return renameInLevel(project.level, place->table->name(), before, place->name());
    });
}

Result<std::string> addRow(Project& project, std::string_view table, std::string_view name) {
    return project.tables.require(table).and_then([&](Table* found) { return addUnderFreeName(*found, name, {}); });
}

Result<std::string> duplicateRow(Project& project, std::string_view table, std::string_view row) {
    return findRow(project, table, row).and_then([](const RowPlace& place) {
        return addUnderFreeName(*place.table, place.name(), place.table->record(place.index));
    });
}

Result<> deleteRow(Project& project, std::string_view table, std::string_view row) {
    return findRow(project, table, row).map([](const RowPlace& place) { place.table->erase(place.index); });
}

Result<> setSetting(Project& project, std::string_view path, const Value& value) {
    auto draft = std::make_shared<ProjectSettings>(*project.settings);
    return setField(ProjectSettings::schema(), draft.get(), path, value).map([&] { project.settings = draft; });
}

} // namespace trichord
