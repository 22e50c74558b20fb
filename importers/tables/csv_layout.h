#pragma once

#include "core/model/tables.h"
#include "importers/tables/csv_grid.h"

namespace trichord {

struct CsvColumn {
    /// The field's name, or the heading of a column that the schema lacks. Empty for a column with nothing in it.
    std::string name;
    const Field* field = nullptr;
};

/// Where a table is among the cells of a CSV file.
struct CsvLayout {
    /// Rows above it are titles.
    std::size_t header = 0;
    /// The column of row names.
    std::size_t key = 0;
    std::vector<CsvColumn> columns;
};

/// `rows` has no blank row.
[[nodiscard]] Result<CsvLayout> findCsvLayout(const std::vector<CsvRow>& rows, const Table& table,
                                              const std::string& file);

/// In JSON `Name` is the row's, so a column that is also headed so is `Name_` there. This undoes that.
[[nodiscard]] std::string csvHeadingOf(std::string_view column);

} // namespace trichord
