#include "importers/tables/table_json.h"

#include "core/base/text.h"
#include "importers/tables/first_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace trichord {
namespace {

void warnInside(const Field& field, const Value& value, const JsonDocument& document, const std::string& path,
                const std::string& label, Diagnostics& diagnostics) {
    if (const auto* record = value.getIf<ValueRecord>(); record != nullptr && field.nested != nullptr) {
        warnOfUnknownFields(*field.nested, *record, document, path, label, diagnostics);
    } else if (const auto* list = value.getIf<ValueList>(); list != nullptr && field.element) {
        for (std::size_t index = 0; index < list->size(); ++index) {
            warnInside(*field.element, (*list)[index], document, joinPath(path, std::to_string(index)), label,
                       diagnostics);
        }
    }
}

/// Table errors read `ships, row "A": mass: ...`.
Diagnostic placeRowError(Diagnostic error, const std::string& label, const JsonDocument& document,
                         const std::string& path) {
    const std::string cause = error.message.starts_with(label) ? error.message.substr(label.size()) : "";
    error.place = document.locate({Severity::Error, cause}, path).place;
    return error;
}

void eraseReplacedDefaults(Table& table, const Value& rows, const JsonDocument& document, const std::string& path,
                           Diagnostics& diagnostics) {
    const auto* list = rows.getIf<ValueList>();
    for (std::size_t index = 0; list != nullptr && index < list->size(); ++index) {
        const auto* record = (*list)[index].getIf<ValueRecord>();
        if (record != nullptr && replacesLaterDefault(table, *record)) {
            noteShadowing(table, *record, document.placeOf(joinPath(path, std::to_string(index))), diagnostics);
            table.erase(table.indexOf(rowNameOf((*list)[index])).value_or(table.size()));
        }
    }
}

} // namespace

std::string rowNameOf(const Value& row) {
    const auto* record = row.getIf<ValueRecord>();
    const Value* name = record != nullptr ? findMember(*record, "Name") : nullptr;
    return name != nullptr ? formatValue(*name) : "";
}

void warnOfUnknownFields(const Schema& schema, const ValueRecord& record, const JsonDocument& document,
                         const std::string& path, const std::string& label, Diagnostics& diagnostics) {
    for (const NamedValue& member : record) {
        const std::string inner = joinPath(path, member.name);
        if (const Field* field = schema.find(member.name)) {
            warnInside(*field, member.value, document, inner, label, diagnostics);
        } else {
            diagnostics.push_back({Severity::Warning,
                                   fmt::format("{}unknown field \"{}\" is kept but has no effect", label, member.name),
                                   document.placeOf(inner)});
        }
    }
}

Result<> mergeRows(Table& table, const Value& rows, const JsonDocument& document, std::string_view path,
                   Diagnostics& diagnostics) {
    const auto* list = rows.getIf<ValueList>();
    if (list == nullptr) {
        return fail(fmt::format("{}: a table is a JSON array of rows, between [ and ]", table.name()),
                    document.placeOf(path));
    }
    Table draft = table;
    std::set<std::string> seen;
    for (std::size_t index = 0; index < list->size(); ++index) {
        const std::string rowPath = joinPath(path, std::to_string(index));
        const auto* record = (*list)[index].getIf<ValueRecord>();
        const std::string name = rowNameOf((*list)[index]);
        if (trimmed(name).empty()) {
            return fail(fmt::format("{}, row {}: a row is a JSON object with a \"Name\"", table.name(), index + 1),
                        document.placeOf(rowPath));
        }
        const std::string label = fmt::format("{}, row \"{}\": ", table.name(), name);
        if (!seen.insert(lowercase(trimmed(name))).second) {
            return fail(label + "an earlier row has this name; rename one",
                        document.placeOf(joinPath(rowPath, "Name")));
        }
        ValueRecord cells = *record;
        std::erase_if(cells, [&](const NamedValue& member) {
            return isFirstTable(table.name()) && equalsIgnoringCase(member.name, kInheritKey) &&
                   equalsIgnoringCase(formatValue(member.value), "true");
        });
        if (const Result<> merged = draft.merge(cells); !merged) {
            return fail(placeRowError(merged.error(), label, document, rowPath));
        }
        if (!table.isGeneric()) {
            warnOfUnknownFields(table.schema(), cells, document, rowPath, label, diagnostics);
        }
    }
    table = std::move(draft);
    return {};
}

Result<> mergeTables(Tables& tables, const Value& lists, const JsonDocument& document, std::string_view path,
                     Diagnostics& diagnostics) {
    const auto* record = lists.getIf<ValueRecord>();
    if (record == nullptr) {
        return fail(fmt::format("{}: expected an object with an array of rows for each table", path),
                    document.placeOf(path));
    }
    Tables draft = tables;
    for (const NamedValue& member : *record) {
        const std::string inner = joinPath(path, member.name);
        const Result<Table*> table = draft.require(member.name);
        if (!table) {
            return fail(table.error().message, document.placeOf(inner));
        }
        eraseReplacedDefaults(**table, member.value, document, inner, diagnostics);
        if (Result<> merged = mergeRows(**table, member.value, document, inner, diagnostics); !merged) {
            return merged;
        }
    }
    tables = std::move(draft);
    return {};
}

ValueRecord updatedRecord(const ValueRecord& written, const ValueRecord& current, const ValueRecord& defaults) {
    ValueRecord record;
    for (const NamedValue& member : written) {
        // Unknown keys may differ by case alone.
        const auto exact = std::ranges::find(current, member.name, &NamedValue::name);
        if (const Value* value = exact != current.end() ? &exact->value : findMember(current, member.name)) {
            record.push_back({member.name, *value});
        }
    }
    for (const NamedValue& member : current) {
        const Value* omitted = findMember(defaults, member.name);
        if (findMember(written, member.name) == nullptr && (omitted == nullptr || *omitted != member.value)) {
            record.push_back(member);
        }
    }
    return record;
}

} // namespace trichord
