#include "importers/tables/table_file.h"

#include "core/base/text.h"
#include "importers/tables/table_json.h"
#include "importers/text/encoding.h"

namespace trichord {
namespace {

const ValueRecord* findRow(const Value& rows, std::string_view name) {
    if (const auto* list = rows.getIf<ValueList>()) {
        for (const Value& row : *list) {
            if (equalsIgnoringCase(rowNameOf(row), name)) {
                return row.getIf<ValueRecord>();
            }
        }
    }
    return nullptr;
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

} // namespace

Result<Table> readTableFile(const std::filesystem::path& path, const Table& base, Diagnostics& diagnostics) {
    const Result<JsonDocument> document = readJson(path);
    if (!document) {
        return fail(document.error());
    }
    Table merged = base;
    Result<> result = mergeRows(merged, document->root, *document, "", diagnostics);
    Table table = base;
    table.clear();
    for (std::size_t row = 0; result && row < document->root.as<ValueList>().size(); ++row) {
        const std::string name = rowNameOf(document->root.as<ValueList>()[row]);
        result = table.add(merged.record(merged.indexOf(name).value()));
    }
    return result.map([&] { return table; });
}

std::string formatTableFile(const Table& table, const Table& base, const std::filesystem::path& path) {
    const JsonDocument old = readJson(path).value_or(JsonDocument());
    ValueList rows;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::string& name = table.rows()[row]->name;
        const ValueRecord* written = findRow(old.root, name);
        rows.emplace_back(written == nullptr ? table.record(row)
                                             : updatedRecord(*written, table.record(row), omittedValues(base, name)));
    }
    return encodeText(formatJson(rows, old.lineEnd), old.encoding);
}

} // namespace trichord
