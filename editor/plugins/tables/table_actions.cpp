#include "core/base/text.h"
#include "core/document/table_edits.h"
#include "core/schema/cell_text.h"
#include "editor/plugins/tables/tables_panel.h"
#include "importers/tables/csv_grid.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QInputDialog>
#include <QMenu>
#include <QToolButton>

#include <numeric>

namespace trichord {
namespace {

std::string countOfRows(std::size_t count) {
    return count == 1 ? "1 row" : std::to_string(count) + " rows";
}

/// What the grid's keys, menus and buttons do.
class TableActions : public QWidget {
public:
    explicit TableActions(TablesPanel& panel) : m_panel(panel), m_grid(*panel.grid), m_menu(new QMenu(this)) {
        const QKeyCombination insert(Qt::Key_Insert);
        auto* buttons = new QHBoxLayout(this);
        buttons->setContentsMargins(0, 0, 2, 0);
        buttons->setSpacing(0);
        addButton(add("add", "Add Row", insert, [this] { addNewRow(); }), "add");
        addButton(add("duplicate", "Duplicate Rows", Qt::CTRL | Qt::SHIFT | Qt::Key_D, [this] { duplicate(); }),
                  "duplicate");
        addButton(add("delete", "Delete Rows", Qt::CTRL | Qt::Key_Delete, [this] { removeRows(); }), "trash");
        add("rename", "Rename Row", Qt::CTRL | Qt::Key_R, [this] { rename(); });
        add("top", "Move to Top", {}, [this] { moveToTop(); });
        m_menu->addSeparator();
        add("copy", "Copy", QKeySequence::Copy, [this] { copy(false); });
        add("copy_headers", "Copy with Headers", Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] { copy(true); });
        add("paste", "Paste", QKeySequence::Paste, [this] { paste(); });
        add("fill", "Fill Down", Qt::CTRL | Qt::Key_D, [this] { changeCells("Fill down", fillDown); });
        add("reset", "Reset to Default", QKeyCombination(Qt::Key_Delete), [this] { resetOrRemove(); });
        m_menu->addSeparator();
        add("filter", "Filter", QKeySequence::Find, [this] { m_panel.focusFilter(); });
        add("column", "Add Column…", {}, [this] { nameColumn({}); });
        auto* more = new QAction("More", this);
        QToolButton* button = addButton(more, "table_menu");
        connect(more, &QAction::triggered, this,
                [this, button] { popUp(button->mapToGlobal(QPoint(0, button->height()))); });
        connect(&m_grid, &QWidget::customContextMenuRequested, this,
                [this](const QPoint& at) { popUp(m_grid.viewport()->mapToGlobal(at)); });
        m_headerMenus =
            m_grid.headerMenuWanted.connect([this](int column, const QPoint& at) { headerMenu(column, at); });
    }

private:
    QAction* add(const QString& id, const QString& text, const QKeySequence& keys, std::function<void()> run) {
        QAction* action = m_menu->addAction(text, this, std::move(run));
        action->setObjectName("grid." + id);
        action->setShortcut(keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setShortcutVisibleInContextMenu(true);
        action->setToolTip(QString("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
        m_grid.addAction(action);
        return action;
    }

    QToolButton* addButton(QAction* action, const QString& icon) {
        action->setIcon(QIcon(":/icons/" + icon + ".svg"));
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        button->setStyleSheet("padding: 2px");
        layout()->addWidget(button);
        return button;
    }

    /// With the actions of the window's Table menu.
    void popUp(const QPoint& at) {
        QMenu menu(this);
        menu.addActions(m_menu->actions());
        menu.addSeparator();
        for (const auto& each : m_panel.context.actions.items()) {
            if (auto* action =
                    each->id.startsWith("table.") ? m_panel.context.window->findChild<QAction*>(each->id) : nullptr) {
                menu.addAction(action);
            }
        }
        menu.exec(at);
    }

    void headerMenu(int column, const QPoint& at) {
        QMenu menu(this);
        if (column > 0) {
            menu.addAction("Hide Column", this, [this, column] { m_panel.hideColumn(column); });
        }
        menu.addAction("Show All Columns", this, [this] { m_panel.showAllColumns(); });
        menu.addAction("Fit Columns", this, [this] { m_grid.fitColumns(); });
        menu.addSeparator();
        menu.addAction("Add Column…", this, [this] { nameColumn({}); });
        if (column > 0 && m_panel.model->columns()[column].kind == ColumnKind::Own) {
            const std::string name = m_panel.model->columns()[column].name();
            menu.addAction("Rename Column…", this, [this, name] { nameColumn(name); });
            menu.addAction("Delete Column", this, [this, name] {
                m_panel.edit("Delete column " + name,
                             [&](Project& draft) { return removeColumn(draft, table(), name); });
            });
        }
        menu.exec(at);
    }

    [[nodiscard]] std::string table() const { return m_panel.table().name(); }
    [[nodiscard]] CellBlock selection() const {
        return m_grid.blockOf(m_grid.selectedLines(), m_grid.selectedColumns());
    }
    /// Empty, with a hint to the user, if nothing is selected.
    [[nodiscard]] std::vector<std::size_t> requireRows() const {
        std::vector<std::size_t> rows = selection().rows;
        if (rows.empty()) {
            m_panel.say("Select a row first.");
        }
        return rows;
    }

    void addNewRow() {
        if (m_panel.edit("Add row", [&](Project& draft) { return addRow(draft, table()).map([](const auto&) {}); })) {
            m_panel.showRows(std::array{m_panel.table().size() - 1});
        }
    }

    void duplicate() {
        const std::vector<std::size_t> rows = requireRows();
        std::vector<std::size_t> copies;
        m_panel.edit("Duplicate " + countOfRows(rows.size()), [&](Project& draft) {
            return duplicateRows(draft, table(), rows).map([&](const auto& added) { copies = added; });
        });
        m_panel.showRows(copies);
    }

    void removeRows() {
        const std::vector<std::size_t> rows = requireRows();
        m_panel.edit("Delete " + countOfRows(rows.size()),
                     [&](Project& draft) { return deleteRows(draft, table(), rows); });
    }

    void moveToTop() {
        const std::vector<std::size_t> rows = requireRows();
        m_panel.edit("Move to top", [&](Project& draft) { return moveRowsToTop(draft, table(), rows); });
    }

    void rename() {
        if (const std::vector<std::size_t> rows = requireRows(); !rows.empty()) {
            m_panel.showRows(std::array{rows.front()});
            m_grid.edit(m_grid.currentIndex());
        }
    }

    void changeCells(const std::string& label, Result<> (*change)(Project&, std::string_view, const CellBlock&)) {
        m_panel.edit(label, [&](Project& draft) { return change(draft, table(), selection()); });
    }

    /// With the names selected, it is the rows that are meant.
    void resetOrRemove() {
        if (const std::vector<int> columns = m_grid.selectedColumns(); !columns.empty() && columns.front() == 0) {
            removeRows();
        } else {
            changeCells("Reset cells", resetCells);
        }
    }

    void copy(bool withHeaders) {
        const CellBlock block = selection();
        TextGrid cells = copyCells(m_panel.context.workspace.project(), m_panel.table(), block);
        if (withHeaders) {
            std::ranges::transform(block.columns, std::back_inserter(*cells.emplace(cells.begin())),
                                   [](const TableColumn& column) { return guardedText(column.name()); });
        }
        if (!block.rows.empty()) {
            QApplication::clipboard()->setText(toQString(formatClipboardGrid(cells)));
        }
    }

    /// The columns that a first line of headings names; none if it is not such a line.
    [[nodiscard]] std::vector<int> columnsHeaded(const TextGrid& cells) const {
        const std::vector<TableColumn>& all = m_panel.model->columns();
        std::vector<int> columns;
        for (const std::string& text : cells.front()) {
            const std::string heading = text == "---" ? "Name" : unguardedText(text);
            const auto found = std::ranges::find_if(
                all, [&](const TableColumn& column) { return equalsIgnoringCase(column.name(), heading); });
            if (found == all.end() || cells.size() < 2) {
                return {};
            }
            columns.push_back(static_cast<int>(found - all.begin()));
        }
        return columns;
    }

    /// Fills the selection if the cells fit it a whole number of times, and else goes on from its corner.
    void paste() {
        TextGrid cells = parseClipboardGrid(QApplication::clipboard()->text().toStdString());
        if (cells.empty()) {
            m_panel.say("The clipboard holds no text.");
            return;
        }
        std::vector<int> columns = columnsHeaded(cells);
        if (!columns.empty()) {
            cells.erase(cells.begin());
        } else {
            const std::size_t width = std::ranges::max(cells, {}, &std::vector<std::string>::size).size();
            columns = m_grid.selectedColumns();
            if (columns.empty() || columns.size() % width != 0) {
                const int first = columns.empty() ? 0 : columns.front();
                columns = m_grid.visibleColumns();
                std::erase_if(columns, [&](int column) { return column < first; });
                columns.resize(std::min(columns.size(), width));
            }
        }
        std::vector<int> lines = m_grid.selectedLines();
        if (lines.size() % cells.size() != 0) {
            const int first = lines.front();
            lines.resize(std::min<std::size_t>(m_panel.model->rowCount() - first, cells.size()));
            std::iota(lines.begin(), lines.end(), first);
        }
        m_panel.edit("Paste",
                     [&](Project& draft) { return pasteCells(draft, table(), m_grid.blockOf(lines, columns), cells); });
    }

    /// With no old name, it is a new column.
    void nameColumn(const std::string& old) {
        const std::string name = QInputDialog::getText(this, old.empty() ? "Add Column" : "Rename Column", "Name",
                                                       QLineEdit::Normal, toQString(old))
                                     .trimmed()
                                     .toStdString();
        if (!name.empty()) {
            m_panel.edit((old.empty() ? "Add column " : "Rename column to ") + name, [&](Project& draft) {
                return old.empty() ? addColumn(draft, table(), name) : renameColumn(draft, table(), old, name);
            });
        }
    }

    TablesPanel& m_panel;
    TableGrid& m_grid;
    QMenu* m_menu;
    Registration m_headerMenus;
};

} // namespace

QWidget* addTableActions(TablesPanel& panel) {
    return new TableActions(panel);
}

} // namespace trichord
