#pragma once

#include "core/model/tables.h"
#include "importers/json/json.h"

namespace trichord {

/// Merges the list of rows at `path` into the table: a row changes the given fields of the one with its `Name`, or is
/// added. Unknown fields are kept, with a warning. On failure nothing changes.
[[nodiscard]] Result<> mergeRows(Table& table, const Value& rows, const JsonDocument& document, std::string_view path,
                                 Diagnostics& diagnostics);

/// The same for an object with a list of rows for each table, such as a scenario's "rows".
[[nodiscard]] Result<> mergeTables(Tables& tables, const Value& lists, const JsonDocument& document,
                                   std::string_view path, Diagnostics& diagnostics);

/// Empty unless the value is an object with a `Name`.
[[nodiscard]] std::string rowNameOf(const Value& row);

/// Warns of each key in `record` that the schema lacks, however deeply nested. `label` begins each message.
void warnOfUnknownFields(const Schema& schema, const ValueRecord& record, const JsonDocument& document,
                         const std::string& path, const std::string& label, Diagnostics& diagnostics);

/// `current` as a file that held `written` should now hold it: the same keys in the same order, then whichever others
/// differ from `defaults`.
[[nodiscard]] ValueRecord updatedRecord(const ValueRecord& written, const ValueRecord& current,
                                        const ValueRecord& defaults);

} // namespace trichord
