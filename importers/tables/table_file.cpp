#include "importers/tables/table_file.h"

#include "core/base/text.h"
#include "importers/project/project_io.h"
#include "importers/project/project_json.h"
#include "importers/tables/first_tables.h"
#include "importers/tables/table_json.h"
#include "importers/text/encoding.h"

#include <algorithm>
#include <unordered_map>

namespace trichord {
namespace {

std::span<const Value> rowsIn(const Value& root) {
    return root.getIf<ValueList>() != nullptr ? std::span(root.as<ValueList>()) : std::span<const Value>();
}

/// What a row of that name holds where its file is silent.
ValueRecord omittedValues(const Table& base, const std::string& name) {
    if (const auto index = base.indexOf(name)) {
        return base.record(*index);
    }
    ValueRecord defaults;
    for (const Field& field : base.schema().fields) {
        defaults.push_back({field.name, field.defaultValue});
    }
    return defaults;
}

/// Names ignore case, so a user's "name" beside "Name" would replace it.
void setAsideSecondNames(Value& root, const JsonDocument& document, Diagnostics& diagnostics) {
    auto* rows = std::get_if<ValueList>(&root.data);
    bool any = false;
    for (Value& row : rows != nullptr ? std::span(*rows) : std::span<Value>()) {
        auto* record = std::get_if<ValueRecord>(&row.data);
        if (record != nullptr && std::ranges::find(*record, "Name", &NamedValue::name) != record->end()) {
            for (NamedValue& member : *record) {
                if (member.name != "Name" && equalsIgnoringCase(member.name, "Name")) {
                    member.name += '_';
                    any = true;
                }
            }
        }
    }
    if (any) {
        diagnostics.push_back({Severity::Warning,
                               "a key that differs from \"Name\" by case alone is kept with a _ after it",
                               {document.file}});
    }
}

/// A value that the file gave in other words, such as "25deg" or a struct without its defaults, keeps them.
void keepWording(ValueRecord& record, const ValueRecord& written, const Schema& schema) {
    for (NamedValue& member : record) {
        const Field* field = schema.find(member.name);
        const Value* old = findMember(written, member.name);
        if (field != nullptr && old != nullptr && conform(*field, *old) == member.value) {
            member.value = *old;
        }
    }
}

/// Only a project's own file can date from the first release. In one that is imported, a row changes what it gives.
bool shadowsInFile(const Table& table, const ValueRecord& written, const std::filesystem::path& path) {
    if (!mayShadowLaterDefault(table, written)) {
        return false;
    }
    if (shadowsLaterDefault(table, written)) {
        return true;
    }
    Diagnostics ignored;
    const std::optional<std::filesystem::path> above = findProjectFile(path);
    const ProjectFile project = above ? readProjectFile(*above, ignored).value_or(ProjectFile()) : ProjectFile();
    const std::optional<std::filesystem::path> listed = tableFileOf(project.settings, table.name());
    std::error_code absent;
    return listed && std::filesystem::equivalent(*listed, path, absent);
}

} // namespace

Result<Table> readTableFile(const std::filesystem::path& path, const Table& base, Diagnostics& diagnostics) {
    Result<JsonDocument> document = readJson(path);
    if (!document) {
        return fail(document.error());
    }
    if (base.isGeneric()) {
        setAsideSecondNames(document->root, *document, diagnostics);
    }
    Table merged = base;
    const std::span<const Value> rows = rowsIn(document->root);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const auto* record = rows[index].getIf<ValueRecord>();
        if (record != nullptr && shadowsInFile(base, *record, path)) {
            noteShadowing(base, *record, document->placeOf(std::to_string(index)), diagnostics);
            merged.erase(merged.indexOf(rowNameOf(rows[index])).value_or(merged.size()));
        }
    }
    return mergeRows(merged, document->root, *document, "", diagnostics).map([&] {
        std::vector<std::size_t> order;
        for (const Value& row : rowsIn(document->root)) {
            order.push_back(merged.indexOf(rowNameOf(row)).value());
        }
        merged.keep(order);
        return merged;
    });
}

std::string formatTableRows(const Table& table, const Table& base, const std::filesystem::path& path,
                            DefaultRows defaultRows) {
    const JsonDocument old = readJson(path).value_or(JsonDocument());
    std::unordered_map<std::string, const ValueRecord*> oldRows;
    for (const Value& row : rowsIn(old.root)) {
        oldRows.emplace(lowercase(rowNameOf(row)), row.getIf<ValueRecord>());
    }
    ValueList rows;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::string& name = table.rows()[row]->name;
        const ValueRecord* written = oldRows[lowercase(name)];
        const ValueRecord bare{{"Name", name}};
        if (written == nullptr && defaultRows == DefaultRows::ChangesOnly && base.indexOf(name)) {
            written = &bare;
        }
        ValueRecord record = table.record(row);
        if (written != nullptr && !table.isGeneric()) {
            const bool shadows = written != &bare && shadowsInFile(table, *written, path);
            ValueRecord brief = updatedRecord(*written, record, omittedValues(base, shadows ? "" : name));
            if (defaultRows == DefaultRows::ChangesOnly) {
                keepWording(brief, *written, table.schema());
            }
            if (!shadows && mayShadowLaterDefault(table, brief)) {
                brief.insert(brief.begin() + 1, {kInheritKey, true});
            }
            record = shadowsInFile(table, brief, path) == shadows ? brief : record;
        }
        rows.emplace_back(std::move(record));
    }
    return encodeText(formatJson(rows, old.lineEnd), old.encoding);
}

std::string formatTableFile(const Table& table, const Table& base, const std::filesystem::path& path) {
    return formatTableRows(table, base, path, DefaultRows::InFull);
}

} // namespace trichord
