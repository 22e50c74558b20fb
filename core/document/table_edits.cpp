#include "core/document/table_edits.h"

#include "core/base/text.h"
#include "core/document/row_references.h"
#include "core/model/project_settings.h"
#include "core/model/table_columns.h"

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
    std::string name = FreeNames(table).take(wanted);
    std::erase_if(fields, [](const NamedValue& field) { return field.name == "Name"; });
    fields.push_back({"Name", name});
    return table.add(fields).map([&] { return name; });
}

} // namespace

Result<> setCell(Project& project, std::string_view table, std::string_view row, std::string_view path,
                 const Value& value) {
    const Result<RowPlace> place = findRow(project, table, row);
    if (!place) {
        return fail(place.error());
    }
    if (equalsIgnoringCase(path, "Name")) {
        return renameRows(project, table, std::vector{std::pair(place->index, formatValue(value))});
    }
    return place->table->set(place->index, path, value);
}

std::string FreeNames::take(std::string_view wanted) {
    const std::string stem(wanted.substr(0, wanted.find_last_not_of("0123456789") + 1));
    int& number = m_lastNumbers.emplace(stem, 1).first->second;
    std::string name(wanted);
    while (m_table.indexOf(name)) {
        name = stem + std::to_string(++number);
    }
    return name;
}

ValueRecord blankRow(const Table& table) {
    ValueRecord record;
    for (const TableColumn& column : table.isGeneric() ? columnsOf(table) : std::vector<TableColumn>()) {
        if (column.kind == ColumnKind::Own) {
            record.push_back({column.name(), column.field->defaultValue});
        }
    }
    return record;
}

Result<std::string> addRow(Project& project, std::string_view table, std::string_view name) {
    return project.tables.require(table).and_then(
        [&](Table* found) { return addUnderFreeName(*found, name, blankRow(*found)); });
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
