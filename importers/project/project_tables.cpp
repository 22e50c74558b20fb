#include "importers/project/project_tables.h"

#include "core/base/text.h"
#include "core/model/aircraft_row.h"
#include "core/model/table_columns.h"
#include "importers/paths/file_finder.h"
#include "importers/project/own_aircraft.h"
#include "importers/project/project_io.h"
#include "importers/tables/first_tables.h"
#include "importers/tables/table_file.h"
#include "importers/tables/table_json.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

void removeRows(Tables& tables, const ValueRecord& removed) {
    for (const NamedValue& list : removed) {
        Table* table = tables.table(list.name);
        for (const Value& name : list.value.as<ValueList>()) {
            if (const auto row = table != nullptr ? table->indexOf(name.as<std::string>()) : std::nullopt) {
                table->erase(*row);
            }
        }
    }
}

/// A list loses the item, and any other reference is emptied.
void dropDangling(const Field& field, Value& value, const Tables& tables) {
    const auto dangles = [&](const Field& of, const Value& name) {
        return of.type == FieldType::Reference && name != Value("") && !tables.findRow(of.table, formatValue(name));
    };
    if (dangles(field, value)) {
        value = "";
    } else if (auto* list = std::get_if<ValueList>(&value.data)) {
        std::erase_if(*list, [&](const Value& item) { return dangles(*field.element, item); });
        std::ranges::for_each(*list, [&](Value& item) { dropDangling(*field.element, item, tables); });
    } else if (auto* record = std::get_if<ValueRecord>(&value.data)) {
        for (std::size_t index = 0; index < field.nested->fields.size(); ++index) {
            dropDangling(field.nested->fields[index], (*record)[index].value, tables);
        }
    }
}

/// The built-in table whose fields are most of a generic one's columns, as after a slip in the file's name.
const Table* lookalikeOf(const Table& generic) {
    const std::vector<std::string> columns = ownColumnNames(generic);
    const auto tables = defaultTables().all();
    const auto found = std::ranges::find_if(tables, [&](const Table& table) {
        return !columns.empty() &&
               std::ranges::all_of(columns, [&](const std::string& name) { return table.schema().find(name); });
    });
    return found != tables.end() ? &*found : nullptr;
}

/// A file that cannot be read stops nothing, since nothing refers to its rows.
void readGenericTable(Tables& tables, const fs::path& path, const std::string& name, const FormatRegistry& formats,
                      Diagnostics& diagnostics) {
    const Result<Table> read = formats.find(path, Capability::ReadTable).and_then([&](const FormatHandle& format) {
        return format->readTable(path, Table::generic(name), diagnostics);
    });
    const Result<> added =
        read.and_then([&](const Table& rows) { return tables.addGeneric(name).map([&](Table* to) { *to = rows; }); });
    if (!added) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("the generic table {} is not read: {}", name, added.error().message),
                               added.error().place});
    } else if (const Table* alike = lookalikeOf(*read);
               alike != nullptr && name != kOwnAircraftTable && ownColumnNames(*read).size() > 2) {
        diagnostics.push_back({Severity::Warning,
                               fmt::format("this is read as a generic table, which has no effect; if it holds {0}, "
                                           "name it {0}{1}",
                                           alike->name(), path.extension().string()),
                               {path.string()}});
    }
}

/// Whether a file of these rows decides their order: it must have every row of `table` that its writer can have known.
bool ordersTable(const Table& table, const Table& rows) {
    const bool hasAll = std::ranges::all_of(table.rows(), [&](const Table::RowPointer& row) {
        return rows.indexOf(row->name) || (isFirstTable(table.name()) && !isFirstRow(table.name(), row->name));
    });
    // One that follows the table's order has nothing to say about the rows that it lacks.
    std::vector<std::size_t> places;
    for (const Table::RowPointer& row : rows.rows()) {
        places.push_back(table.indexOf(row->name).value_or(table.size()));
    }
    return hasAll && !places.empty() && (places.front() != 0 || !std::ranges::is_sorted(places));
}

bool haveSameNames(const Table& a, const Table& b) {
    return std::ranges::equal(a.rows(), b.rows(), [](const auto& x, const auto& y) { return x->name == y->name; });
}

} // namespace

std::string tableNameOf(std::string_view written) {
    return fs::path(written.substr(written.find_last_of("/\\") + 1)).stem().string();
}

fs::path locateInProject(const ProjectSettings& settings, const std::string& written) {
    return FileFinder().resolve(written, settings.folder).value_or(fs::path(settings.folder) / written);
}

std::optional<fs::path> tableFileOf(const ProjectSettings& settings, std::string_view table) {
    const auto found = std::ranges::find_if(
        settings.tableFiles, [&](const std::string& file) { return equalsIgnoringCase(tableNameOf(file), table); });
    return found != settings.tableFiles.end() ? std::optional(locateInProject(settings, *found)) : std::nullopt;
}

ValueRecord removedRowsOf(const Tables& tables) {
    ValueRecord removed;
    for (const Table& defaults : defaultTables().all()) {
        ValueList names;
        for (const Table::RowPointer& row : defaults.rows()) {
            if (!tables.findRow(defaults.name(), row->name)) {
                names.emplace_back(row->name);
            }
        }
        if (!names.empty()) {
            removed.push_back({defaults.name(), std::move(names)});
        }
    }
    return removed;
}

Tables baseTables(const ValueRecord& removedRows) {
    Tables base = defaultTables();
    Tables remaining = base;
    removeRows(remaining, removedRows);
    for (const Table& table : defaultTables().all().first(removedRows.empty() ? 0 : base.all().size())) {
        for (std::size_t row = 0; row < table.size(); ++row) {
            for (const Field& field : table.schema().fields) {
                if (holdsReferences(field) &&
                    !(isFirstRow(table.name(), table.rows()[row]->name) && isFirstField(table.name(), field.name))) {
                    Value value = field.get(field, table.rows()[row].get());
                    dropDangling(field, value, remaining);
                    std::ignore = base.table(table.name())->set(row, field.name, value);
                }
            }
        }
    }
    return base;
}

Result<Tables> readProjectTables(const ProjectFile& file, const fs::path& path, const FormatRegistry& formats,
                                 Diagnostics& diagnostics) {
    const Tables base = baseTables(file.removedRows);
    Tables tables = base;
    removeRows(tables, file.removedRows);
    std::set<std::string> seen;
    for (const std::string& written : file.settings.tableFiles) {
        const std::string name = tableNameOf(written);
        const fs::path tablePath = locateInProject(file.settings, written);
        if (base.table(name) == nullptr) {
            readGenericTable(tables, tablePath, name, formats, diagnostics);
            continue;
        }
        if (!seen.insert(lowercase(name)).second) {
            return fail(fmt::format("tables: {} is a second file for {}; keep one", written, name), {path.string()});
        }
        if (equalsIgnoringCase(name, AircraftRow::kTable) &&
            holdsOwnAircraft(tablePath, *base.table(name), formats, diagnostics)) {
            readGenericTable(tables, tablePath, std::string(kOwnAircraftTable), formats, diagnostics);
            continue;
        }
        const Result<> read = formats.find(tablePath, Capability::ReadTable)
                                  .and_then([&](const FormatHandle& format) {
                                      return format->readTable(tablePath, *base.table(name), diagnostics);
                                  })
                                  .and_then([&](const Table& rows) { return overlayRows(*tables.table(name), rows); });
        if (!read) {
            return fail(read.error());
        }
    }
    return tables;
}

Result<> overlayRows(Table& table, const Table& rows) {
    // The file's rows as they are, then the ones that it lacks.
    Table both = rows;
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (Result<> added = rows.indexOf(table.rows()[row]->name) ? Result<>() : both.add(table.record(row)); !added) {
            return added;
        }
    }
    if (!ordersTable(table, rows)) {
        std::vector<std::size_t> order(both.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(
            order, {}, [&](std::size_t row) { return table.indexOf(both.rows()[row]->name).value_or(table.size()); });
        both.keep(order);
    }
    table = both;
    return {};
}

Result<std::string> formatProjectTable(const Table& table, const Table& base, const fs::path& path,
                                       const FormatRegistry& formats) {
    if (table.isGeneric() || !hasExtension(path, ".json")) {
        return formats.formatTable(table, path);
    }
    const JsonDocument old = readJson(path).value_or(JsonDocument());
    std::set<std::string> listed;
    if (const auto* rows = old.root.getIf<ValueList>()) {
        std::ranges::for_each(*rows, [&](const Value& row) { listed.insert(lowercase(rowNameOf(row))); });
    }
    std::vector<std::size_t> needed;
    std::vector<std::size_t> kept;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::string& name = table.rows()[row]->name;
        const std::optional<std::size_t> usual = base.indexOf(name);
        if (!usual || listed.contains(lowercase(name)) || base.record(*usual) != table.record(row)) {
            needed.push_back(row);
        }
        if (usual) {
            kept.push_back(*usual);
        }
    }
    Table brief = table;
    brief.keep(needed);
    Table reopened = base;
    std::ranges::sort(kept);
    reopened.keep(kept);
    // Where that would not give the rows back in order, the untouched ones are listed by name.
    return overlayRows(reopened, brief).map([&] {
        return formatTableRows(haveSameNames(reopened, table) ? brief : table, base, path, DefaultRows::ChangesOnly);
    });
}

} // namespace trichord
