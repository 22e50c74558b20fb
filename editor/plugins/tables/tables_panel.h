#pragma once

#include "editor/api/editor_context.h"
#include "editor/plugins/tables/table_grid.h"

#include <QWidget>

#include <map>

class QComboBox;
class QLineEdit;
class QTabBar;

namespace trichord {

class FieldNote;

/// A tab for each table over one grid, which shares its selected rows with the workspace.
class TablesPanel : public QWidget {
public:
    explicit TablesPanel(EditorContext& editorContext);

    [[nodiscard]] const Table& table() const { return model->table(); }
    void showTable(std::string_view name);
    /// Selects these rows of the table that is shown, and takes away a filter that hides them.
    void showRows(std::span<const std::size_t> rows, int column = 0);
    /// One undo step. A refusal is explained under the grid.
    bool edit(std::string label, Edit change);
    void explain(const Result<>& result);
    void say(const QString& text);
    void focusFilter();
    /// Hidden columns are remembered for each table.
    void hideColumn(int column);
    void showAllColumns();

    EditorContext& context;
    TableModel* model;
    TableGrid* grid;

private:
    void layOut();
    void connectGrid();
    void refresh();
    void afterReset();
    void applyHiddenColumns();
    void showCell(const CellAddress& cell);
    void publishSelection();
    void followWorkspace();

    QTabBar* m_tabs;
    QLineEdit* m_filter;
    QComboBox* m_groups;
    FieldNote* m_note;
    std::map<std::string, std::set<std::string>> m_hidden;
    /// The table and columns that the widths were fitted to.
    std::vector<std::string> m_fitted;
    std::vector<int> m_selectedColumns{0};
    int m_currentColumn = 0;
    QPoint m_scroll;
    /// While the grid and the workspace are being brought into line, neither answers the other.
    bool m_syncing = false;
    std::vector<Registration> m_connections;
};

/// Gives the grid its actions and menus, and returns the buttons for the main ones.
[[nodiscard]] QWidget* addTableActions(TablesPanel& panel);

} // namespace trichord
