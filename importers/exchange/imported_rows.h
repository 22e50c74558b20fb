#pragma once

#include "core/model/tables.h"

namespace trichord {

struct ImportedCell {
    std::string path;
    Value value;
};

/// Gathers the rows that another game's file gives. Each starts from its namesake among the current ones.
class ImportedRows {
public:
    explicit ImportedRows(Tables current) : m_current(std::move(current)) {}

    [[nodiscard]] bool has(std::string_view table, std::string_view row) const;
    /// Sets the cells in order. A number beyond its field's range is brought within it, and one that is not finite is
    /// left out, each with a warning.
    [[nodiscard]] Result<> set(std::string_view table, const std::string& row, const std::vector<ImportedCell>& cells,
                               const Place& place, Diagnostics& diagnostics);
    /// Those that have rows, in the order of their first.
    [[nodiscard]] const std::vector<Table>& tables() const { return m_imported; }

private:
    Tables m_current;
    std::vector<Table> m_imported;
};

/// Whether the default tables have this very row.
[[nodiscard]] bool isDefaultRow(const Table& table, std::size_t row);

} // namespace trichord
