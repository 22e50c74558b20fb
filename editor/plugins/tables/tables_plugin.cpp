#include "core/model/weapon_rows.h"
#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"
#include "editor/plugins/built_in.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTabBar>
#include <QTableView>

namespace trichord {
namespace {

constexpr int kWidestColumn = 260;

/// Any table as a grid. Column 0 holds the rows' names.
class TableModel : public QAbstractTableModel {
public:
    TableModel(Workspace& workspace, QObject* parent)
        : QAbstractTableModel(parent), m_workspace(workspace), m_table(workspace.tables().all().front()) {}

    [[nodiscard]] const Table& table() const { return m_table; }
    [[nodiscard]] const Field& field(int column) const { return m_table.schema().fields[column]; }

    /// Keeps the current cell, and any open editor, unless the table's shape has changed.
    void show(const Table& table) {
        if (table.name() != m_table.name() || table.size() != m_table.size()) {
            beginResetModel();
            m_table = table;
            endResetModel();
        } else if (!table.sharesAllWith(m_table)) {
            m_table = table;
            dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
            headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
        }
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_table.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_table.schema().fields.size());
    }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index) | Qt::ItemIsEditable;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const Field& shown = field(index.column());
        if (role == Qt::TextAlignmentRole && (shown.type == FieldType::Number || shown.type == FieldType::Integer)) {
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        }
        return fieldData(shown, shown.get(shown, m_table.rows()[index.row()].get()), role);
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Vertical) {
            return role == Qt::DisplayRole ? toQString(m_table.rows()[section]->name) : QVariant();
        }
        const Field& shown = field(section);
        if (role == Qt::DisplayRole) {
            return toQString(shown.name + "\n" + shown.unit);
        }
        return role == Qt::ToolTipRole ? fieldData(shown, shown.defaultValue, role) : QVariant();
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const Result<> result = m_workspace.setCell({m_table.name(), static_cast<std::size_t>(index.row())},
                                                    field(index.column()).name, value.toString().toStdString());
        edited(result);
        return result.has_value();
    }

    Signal<const Result<>&> edited;

private:
    Workspace& m_workspace;
    Table m_table;
};

class TablesPanel : public QWidget {
public:
    explicit TablesPanel(EditorContext& context)
        : m_workspace(context.workspace), m_model(new TableModel(m_workspace, this)) {
        m_tabs->setExpanding(false);
        m_tabs->setFocusPolicy(Qt::NoFocus);
        for (const Table& table : m_workspace.tables().all()) {
            m_tabs->setTabToolTip(m_tabs->addTab(toQString(table.name())), toQString(table.schema().help));
        }
        m_grid->setModel(m_model);
        m_grid->setItemDelegate(new FieldDelegate([this]() -> const Tables& { return m_workspace.tables(); }, this));
        m_grid->setSelectionMode(QAbstractItemView::SingleSelection);
        m_grid->setAlternatingRowColors(true);
        m_grid->setWordWrap(false);
        m_grid->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
        m_grid->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
        m_grid->horizontalHeader()->setResizeContentsPrecision(50);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_tabs);
        layout->addWidget(m_grid, 1);
        layout->addWidget(m_note);

        connect(m_tabs, &QTabBar::currentChanged, this, [this] { showTable(); });
        connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] { followCurrentCell(); });
        connect(m_grid, &QTableView::clicked, this, [this] { followCurrentCell(); });
        m_connections.push_back(m_workspace.tablesChanged.connect([this] { m_model->show(currentTable()); }));
        m_connections.push_back(m_workspace.opened.connect([this] { showTable(); }));
        m_connections.push_back(m_model->edited.connect([this](const Result<>& result) { explain(result); }));
        m_connections.push_back(context.showCell.connect([this, &context](const CellAddress& cell) {
            context.showDock("tables");
            showCell(cell);
        }));
        // The table that most tuning starts from.
        selectTab(ProjectileRow::kTable);
        showTable();
    }

private:
    [[nodiscard]] const Table& currentTable() const { return m_workspace.tables().all()[m_tabs->currentIndex()]; }

    void selectTab(std::string_view table) {
        for (int tab = 0; tab < m_tabs->count(); ++tab) {
            if (m_tabs->tabText(tab) == toQString(table)) {
                m_tabs->setCurrentIndex(tab);
            }
        }
    }

    void showTable() {
        m_model->show(currentTable());
        // Names stay in view as the row headers, and are edited in Details.
        m_grid->hideColumn(0);
        m_grid->resizeColumnsToContents();
        for (int column = 1; column < m_model->columnCount(); ++column) {
            m_grid->setColumnWidth(column, std::min(m_grid->columnWidth(column) + 12, kWidestColumn));
        }
        m_note->showHelp(toQString(currentTable().schema().help));
    }

    void showCell(const CellAddress& cell) {
        selectTab(cell.table);
        const Table& table = m_model->table();
        if (const auto row = table.indexOf(cell.row); row && table.name() == cell.table) {
            const Field* field = table.schema().find(cell.field.substr(0, cell.field.find('.')));
            const auto column = field != nullptr ? field - table.schema().fields.data() : 0;
            m_grid->setCurrentIndex(m_model->index(static_cast<int>(*row), std::max(static_cast<int>(column), 1)));
            m_grid->setFocus();
            followCurrentCell();
        }
    }

    void followCurrentCell() {
        if (const QModelIndex cell = m_grid->currentIndex(); cell.isValid()) {
            m_workspace.selectRow({m_model->table().name(), static_cast<std::size_t>(cell.row())});
            m_note->showHelp(fieldHelp(m_model->field(cell.column())));
        }
    }

    void explain(const Result<>& result) {
        if (result) {
            followCurrentCell();
            return;
        }
        // Later, so that it outlasts the help for a cell that the same key press or click moves to.
        QTimer::singleShot(0, this, [this, reason = result.error()] { m_note->showRefusal(reason); });
    }

    Workspace& m_workspace;
    TableModel* m_model;
    QTabBar* m_tabs = new QTabBar;
    QTableView* m_grid = new QTableView;
    FieldNote* m_note = new FieldNote;
    std::vector<Registration> m_connections;
};

class TablesPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        keep(context.docks.add(
            {.id = "tables", .title = "Tables", .area = DockArea::Bottom, .weight = 5, .create = [&context] {
                 return new TablesPanel(context);
             }}));
        return {};
    }
};

} // namespace

PluginSource tablesPlugin() {
    return linkedPlugin<TablesPlugin>({"tables", TRICHORD_VERSION});
}

} // namespace trichord
