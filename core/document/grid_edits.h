#pragma once

#include "core/model/project.h"
#include "core/model/table_columns.h"

// Edits of many cells of one table, whose rows are given by index. Run them in `Document::edit`.
namespace trichord {

struct CellEdit {
    std::size_t row = 0;
    std::string column;
    Value value;
};

/// A field's value is conformed, and a new `Name` reaches every reference. Any other column is the user's own, and
/// takes the value as it is.
[[nodiscard]] Result<> setCells(Project& project, std::string_view table, std::span<const CellEdit> edits);

/// Some rows and columns, in the order that a person sees them.
struct CellBlock {
    std::vector<std::size_t> rows;
    std::vector<TableColumn> columns;
};

/// Copies the first row's cells to the others. Names and computed columns are left out.
[[nodiscard]] Result<> fillDown(Project& project, std::string_view table, const CellBlock& block);
/// Gives fields their defaults and empties the user's own cells.
[[nodiscard]] Result<> resetCells(Project& project, std::string_view table, const CellBlock& block);

[[nodiscard]] std::vector<std::vector<std::string>> copyCells(const Project& project, const Table& table,
                                                              const CellBlock& block);
/// Reads each text as a spreadsheet may have written it. A smaller grid repeats until it fills the block, and lines
/// beyond the block's rows become new rows.
[[nodiscard]] Result<> pasteCells(Project& project, std::string_view table, CellBlock block,
                                  std::span<const std::vector<std::string>> grid);

/// The copies follow the last of the rows. Returns their indices.
[[nodiscard]] Result<std::vector<std::size_t>> duplicateRows(Project& project, std::string_view table,
                                                             std::span<const std::size_t> rows);
[[nodiscard]] Result<> deleteRows(Project& project, std::string_view table, std::span<const std::size_t> rows);
/// Puts the rows first, where an empty reference finds them.
[[nodiscard]] Result<> moveRowsToTop(Project& project, std::string_view table, std::span<const std::size_t> rows);

/// For the user's own columns. A new one is empty in every row.
[[nodiscard]] Result<> addColumn(Project& project, std::string_view table, const std::string& name);
[[nodiscard]] Result<> renameColumn(Project& project, std::string_view table, const std::string& from,
                                    const std::string& to);
[[nodiscard]] Result<> removeColumn(Project& project, std::string_view table, const std::string& name);

} // namespace trichord
