#include "editor/plugins/tables/tables_panel.h"

#include "core/model/project_settings.h"
#include "core/schema/cell_text.h"
#include "editor/api/field_editing.h"
#include "editor/api/field_scrubber.h"
#include "editor/api/shown_table.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTabBar>
#include <QTimer>

namespace trichord {
namespace {

/// Only a selected cell, so that a drag from any other still selects.
bool canScrubCell(const TableGrid& grid, const TableModel& model, const QModelIndex& index) {
    return index.flags().testFlag(Qt::ItemIsEditable) && grid.selectionModel()->isSelected(index) &&
           numberOf(model.valueAt(index));
}

FieldScrubber::Drag dragOfCells(const std::string& table, const CellBlock& block) {
    return [table, block](Project& draft, double pixels) {
        const TableColumn& column = block.columns.front();
        std::vector<CellEdit> edits;
        for (const std::size_t row : block.rows) {
            const Value value =
                column.valueIn(*draft.tables.table(table)->rows()[row], draft.tables, draft.settings->rules);
            if (numberOf(value)) {
                edits.push_back({row, column.name(), scrubbedValue(*column.field, value, pixels)});
            }
        }
        return setCells(draft, table, edits);
    };
}

} // namespace

TablesPanel::TablesPanel(EditorContext& editorContext)
    : context(editorContext), model(new TableModel(context.workspace, this)), grid(new TableGrid(model)),
      m_tabs(new QTabBar), m_filter(new QLineEdit), m_groups(new QComboBox), m_note(new FieldNote) {
    layOut();
    connectGrid();
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        if (tab >= 0) {
            showTable(m_tabs->tabData(tab).toString().toStdString());
        }
    });
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        model->setFilter(text);
        say(QString("%L1 of %L2 rows").arg(model->rowCount()).arg(table().size()));
    });
    connect(m_filter, &QLineEdit::returnPressed, grid, [this] { grid->setFocus(); });
    connect(m_groups, &QComboBox::activated, this, [this] {
        applyHiddenColumns();
        grid->horizontalScrollBar()->setValue(0);
    });
    Workspace& workspace = context.workspace;
    m_connections.push_back(workspace.tablesChanged.connect([this] { refresh(); }));
    m_connections.push_back(workspace.opened.connect([this] {
        m_fitted.clear();
        refresh();
        afterReset();
    }));
    // Saving takes away the marks on changed cells.
    m_connections.push_back(workspace.changed.connect([this] { grid->viewport()->update(); }));
    m_connections.push_back(workspace.selectionChanged.connect([this] { followWorkspace(); }));
    m_connections.push_back(model->edited.connect([this](const Result<>& result) { explain(result); }));
    m_connections.push_back(context.showCell.connect([this](const CellAddress& cell) { showCell(cell); }));
    refresh();
}

void TablesPanel::layOut() {
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::NoFocus);
    m_tabs->setStyleSheet("QTabBar::tab { padding: 5px 7px; }");
    m_filter->setPlaceholderText("Filter");
    m_filter->setToolTip("Filter rows (Ctrl+F): words to find in any cell, or comparisons such as speed>100");
    m_filter->setClearButtonEnabled(true);
    m_filter->addAction(QIcon(":/icons/search.svg"), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(130);
    m_groups->setObjectName("groups");
    m_groups->setToolTip("Show one group of columns. Right-click a header to hide a single one.");
    m_groups->setFocusPolicy(Qt::NoFocus);
    m_groups->setFixedWidth(110);
    auto* bottom = new QHBoxLayout;
    bottom->setSpacing(4);
    bottom->setContentsMargins(0, 2, 4, 2);
    bottom->addWidget(m_note, 1);
    bottom->addWidget(m_groups);
    bottom->addWidget(m_filter);
    auto* top = new QHBoxLayout;
    top->addWidget(m_tabs, 1);
    top->addWidget(addTableActions(*this));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(grid, 1);
    layout->addLayout(bottom);
}

void TablesPanel::connectGrid() {
    grid->setItemDelegate(new FieldDelegate([this]() -> const Tables& { return context.workspace.tables(); }, this));
    const auto selectedInColumn = [this](const QModelIndex& index) {
        return grid->blockOf(grid->selectedLines(index.column()), std::array{index.column()});
    };
    model->editedWith = [this, selectedInColumn](const QModelIndex& index) {
        return grid->selectionModel()->isSelected(index) ? selectedInColumn(index).rows : std::vector<std::size_t>();
    };
    new FieldScrubber(
        grid, context.workspace.document(),
        [this](const QModelIndex& index) { return canScrubCell(*grid, *model, index); },
        [this, selectedInColumn](const QModelIndex& index) {
            return dragOfCells(table().name(), selectedInColumn(index));
        });
    connect(grid->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] { publishSelection(); });
    connect(grid->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] { publishSelection(); });
    connect(grid, &QTableView::clicked, this, [this] { publishSelection(); });
    connect(model, &TableModel::modelAboutToBeReset, this, [this] {
        m_scroll = {grid->horizontalScrollBar()->value(), grid->verticalScrollBar()->value()};
    });
    connect(model, &TableModel::modelReset, this, [this] { afterReset(); });
    m_connections.push_back(grid->headerClicked.connect([this](int column) {
        const bool again = column == model->sortColumn();
        model->sort(again && model->sortOrder() == Qt::DescendingOrder ? -1 : column,
                    again ? Qt::DescendingOrder : Qt::AscendingOrder);
    }));
}

void TablesPanel::refresh() {
    const Tables& tables = context.workspace.tables();
    {
        const QSignalBlocker quiet(m_tabs);
        while (m_tabs->count() > std::ssize(tables.all())) {
            m_tabs->removeTab(m_tabs->count() - 1);
        }
        for (int tab = 0; const Table& each : tables.all()) {
            if (tab == m_tabs->count() || m_tabs->tabData(tab) != toQString(each.name())) {
                m_tabs->setTabText(tab < m_tabs->count() ? tab : m_tabs->addTab({}),
                                   toQString(each.name()).replace("&", "&&"));
                m_tabs->setTabData(tab, toQString(each.name()));
                m_tabs->setTabToolTip(tab, toQString(each.schema().help));
            }
            ++tab;
        }
    }
    // The table that most tuning starts from.
    showTable(tables.table(table().name()) != nullptr ? table().name() : "projectiles");
}

void TablesPanel::showTable(std::string_view name) {
    const Table* wanted = context.workspace.tables().table(name);
    if (wanted == nullptr) {
        return;
    }
    const bool another = wanted->name() != table().name();
    model->show(*wanted);
    noteShownTable(context, wanted->name());
    const QSignalBlocker quiet(m_tabs);
    m_tabs->setCurrentIndex(static_cast<int>(wanted - context.workspace.tables().all().data()));
    if (another) {
        m_filter->clear();
        say(toQString(wanted->schema().help));
    }
}

void TablesPanel::afterReset() {
    std::vector<std::string> shape{table().name()};
    std::ranges::transform(model->columns(), std::back_inserter(shape), &TableColumn::name);
    const bool another = m_fitted.empty() || m_fitted.front() != shape.front();
    if (std::exchange(m_fitted, shape) != shape) {
        m_groups->clear();
        m_groups->addItem("All columns");
        for (int column = 0; const TableColumn& each : model->columns()) {
            grid->showColumn(column++);
            if (const QString group = toQString(each.field->group); !group.isEmpty() && m_groups->findText(group) < 0) {
                QPixmap swatch(8, 8);
                swatch.fill(colourOfGroup(*model, group));
                m_groups->addItem(swatch, group);
            }
        }
        m_groups->setVisible(m_groups->count() > 1);
        grid->fitColumns();
        applyHiddenColumns();
        m_currentColumn = another ? 0 : std::min(m_currentColumn, model->columnCount() - 1);
        m_selectedColumns = {m_currentColumn};
    }
    grid->emptyText = table().size() > 0
                          ? "No row matches the filter."
                          : "This table has no rows.\nPress Insert to add one, or paste from a spreadsheet.";
    followWorkspace();
    grid->doItemsLayout();
    grid->horizontalScrollBar()->setValue(another ? 0 : m_scroll.x());
    grid->verticalScrollBar()->setValue(another ? 0 : m_scroll.y());
}

void TablesPanel::applyHiddenColumns() {
    for (int column = 1; column < model->columnCount(); ++column) {
        const Field& field = *model->columns()[column].field;
        const bool inOtherGroup = m_groups->currentIndex() > 0 && m_groups->currentText() != toQString(field.group);
        grid->setColumnHidden(column, inOtherGroup || m_hidden[table().name()].contains(field.name));
    }
}

void TablesPanel::hideColumn(int column) {
    m_hidden[table().name()].insert(model->columns()[column].name());
    applyHiddenColumns();
}

void TablesPanel::showAllColumns() {
    m_hidden.erase(table().name());
    m_groups->setCurrentIndex(0);
    applyHiddenColumns();
}

void TablesPanel::showRows(std::span<const std::size_t> rows, int column) {
    if (rows.empty()) {
        return;
    }
    if (std::ranges::any_of(rows, [&](std::size_t row) { return model->lineOf(row) < 0; })) {
        m_filter->clear();
    }
    if (grid->isColumnHidden(column)) {
        showAllColumns();
    }
    grid->selectCells(rows, std::array{column}, rows.front(), column);
    grid->scrollTo(grid->currentIndex());
    grid->setFocus();
    publishSelection();
}

void TablesPanel::showCell(const CellAddress& cell) {
    context.showDock("tables");
    showTable(cell.table);
    if (const auto row = table().indexOf(cell.row); row && table().name() == cell.table) {
        const Field* field = table().schema().find(cell.field.substr(0, cell.field.find('.')));
        showRows(std::array{*row}, static_cast<int>(field != nullptr ? field - table().schema().fields.data() : 0));
    }
}

void TablesPanel::publishSelection() {
    const QModelIndex current = grid->currentIndex();
    if (m_syncing || !current.isValid()) {
        return;
    }
    const QScopedValueRollback syncing(m_syncing, true);
    m_currentColumn = current.column();
    m_selectedColumns = grid->selectedColumns();
    std::vector<std::size_t> rows = grid->blockOf(grid->selectedLines(), {}).rows;
    // A row that was just unselected is still the grid's current one.
    const bool left = !rows.empty() && std::ranges::count(rows, model->rowAt(current.row())) == 0;
    const RowAddress row{table().name(), left ? rows.front() : model->rowAt(current.row())};
    context.workspace.selectRow(row, std::move(rows));
    const QString problem = model->problemAt(current);
    say(problem.isEmpty() ? fieldHelp(*model->columns()[current.column()].field) : problem.section('\n', 0, 0));
    grid->viewport()->update();
}

void TablesPanel::followWorkspace() {
    if (m_syncing) {
        return;
    }
    const QScopedValueRollback syncing(m_syncing, true);
    const std::optional<RowAddress>& row = context.workspace.selectedRow();
    if (row && row->table == table().name()) {
        grid->selectCells(context.workspace.selectedRows(), m_selectedColumns, row->index, m_currentColumn);
    } else {
        grid->clearSelection();
    }
}

bool TablesPanel::edit(std::string label, Edit change) {
    const Result<> result = context.workspace.document().edit(std::move(label), change);
    explain(result);
    return result.has_value();
}

void TablesPanel::explain(const Result<>& result) {
    if (result) {
        publishSelection();
        return;
    }
    // Later, so that it outlasts the help for a cell that the same key press or click moves to.
    QTimer::singleShot(0, this, [this, reason = result.error()] {
        m_note->setWordWrap(true);
        m_note->showRefusal(reason);
    });
}

void TablesPanel::say(const QString& text) {
    // One line, so that the grid keeps its size under the mouse.
    m_note->setWordWrap(false);
    m_note->setToolTip("<p>" + text.toHtmlEscaped() + "</p>");
    m_note->showHelp(text);
}

void TablesPanel::focusFilter() {
    m_filter->setFocus();
    m_filter->selectAll();
}

} // namespace trichord
