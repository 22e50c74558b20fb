#pragma once

#include "editor/plugins/tables/table_model.h"

#include <QTableView>

namespace trichord {

[[nodiscard]] QColor colourOfGroup(const TableModel& model, const QString& group);

/// The grid of a table. Its first column, the names, stays in view. Its actions' shortcuts win over the window's.
class TableGrid : public QTableView {
public:
    explicit TableGrid(TableModel* model);

    /// The selected lines and visible columns, in the order seen.
    [[nodiscard]] std::vector<int> selectedLines(int inColumn = -1) const;
    [[nodiscard]] std::vector<int> selectedColumns() const;
    [[nodiscard]] std::vector<int> visibleColumns() const;
    [[nodiscard]] CellBlock blockOf(std::span<const int> lines, std::span<const int> columns) const;
    /// Rows that are filtered out are left out.
    void selectCells(std::span<const std::size_t> rows, std::span<const int> columns, std::size_t currentRow,
                     int currentColumn);
    void fitColumns();

    [[nodiscard]] QModelIndex indexAt(const QPoint& point) const override;
    [[nodiscard]] QRect visualRect(const QModelIndex& index) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

    /// Shown when there is no line.
    QString emptyText;
    Signal<int> headerClicked;
    /// With the column, or -1.
    Signal<int, const QPoint&> headerMenuWanted;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void updateGeometries() override;
    [[nodiscard]] QRegion visualRegionForSelection(const QItemSelection& selection) const override;

private:
    TableModel* m_model;
    /// Lies over the header's left end, and never scrolls.
    QHeaderView* m_nameHeader;
};

} // namespace trichord
