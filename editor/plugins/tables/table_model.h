#pragma once

#include "core/document/grid_edits.h"
#include "editor/api/workspace.h"

#include <QAbstractTableModel>

#include <unordered_map>

namespace trichord {

/// Any table as a grid, sorted and filtered. Its lines are positions in the grid, and its rows indices into the table.
class TableModel : public QAbstractTableModel {
public:
    /// Of a column's header.
    static constexpr int kGroupRole = Qt::UserRole + 2;

    TableModel(Workspace& workspace, QObject* parent);

    [[nodiscard]] const Table& table() const { return m_table; }
    [[nodiscard]] const std::vector<TableColumn>& columns() const { return m_columns; }
    [[nodiscard]] std::size_t rowAt(int line) const { return m_rows[line]; }
    /// -1 for a row that is filtered out.
    [[nodiscard]] int lineOf(std::size_t row) const { return row < m_lines.size() ? m_lines[row] : -1; }
    [[nodiscard]] Value valueAt(const QModelIndex& index) const;
    /// What is wrong with the cell, if anything.
    [[nodiscard]] QString problemAt(const QModelIndex& index) const;

    /// Keeps the current cell, any open editor and the order of lines, unless rows or columns have come or gone.
    void show(const Table& table);
    /// A column of -1 gives the table's own order.
    void sort(int column, Qt::SortOrder order) override;
    [[nodiscard]] int sortColumn() const { return m_sortColumn; }
    [[nodiscard]] Qt::SortOrder sortOrder() const { return m_sortOrder; }
    void setFilter(const QString& text);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// The other rows that an edit of the cell goes to as well.
    std::function<std::vector<std::size_t>(const QModelIndex&)> editedWith;
    Signal<const Result<>&> edited;

private:
    void arrange();
    void sortRows();
    [[nodiscard]] bool isChanged(const QModelIndex& index) const;
    [[nodiscard]] const Rules& rules() const;

    Workspace& m_workspace;
    Table m_table;
    std::vector<TableColumn> m_columns;
    std::vector<std::size_t> m_rows;
    std::vector<int> m_lines;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
    std::string m_filter;
    /// For each row, the text to search and the version of the row that it was made from.
    std::vector<std::pair<Table::RowPointer, std::string>> m_searchTexts;
    /// By the row's name.
    std::unordered_multimap<std::string, TableProblem> m_problems;
};

} // namespace trichord
