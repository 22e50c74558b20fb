#include "editor/plugins/tables/table_model.h"

#include "core/model/project_settings.h"
#include "core/schema/cell_text.h"
#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"

#include <QColor>

namespace trichord {

TableModel::TableModel(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), m_workspace(workspace), m_table(Table::generic("")) {}

const Rules& TableModel::rules() const {
    return m_workspace.project().settings->rules;
}

void TableModel::show(const Table& table) {
    m_problems.clear();
    for (TableProblem& problem : validate(m_workspace.tables())) {
        if (problem.table == table.name()) {
            m_problems.emplace(problem.row, problem);
        }
    }
    std::vector<TableColumn> columns = table.sharesAllWith(m_table) ? m_columns : columnsOf(table);
    const bool sameColumns = table.name() == m_table.name() &&
                             std::ranges::equal(columns, m_columns, {}, &TableColumn::name, &TableColumn::name);
    // One row that was renamed stays where it is, even if that is no longer its place.
    const bool keepsRows =
        table.size() == m_table.size() && std::ranges::count_if(m_rows, [&](std::size_t row) {
                                              return table.rows()[row]->name != m_table.rows()[row]->name;
                                          }) <= 1;
    if (sameColumns && keepsRows) {
        m_table = table;
        m_columns = std::move(columns);
        if (rowCount() > 0) {
            dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        }
        return;
    }
    beginResetModel();
    m_table = table;
    m_columns = std::move(columns);
    m_sortColumn = sameColumns ? m_sortColumn : -1;
    arrange();
    endResetModel();
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    m_sortColumn = column;
    m_sortOrder = order;
    arrange();
    endResetModel();
}

void TableModel::setFilter(const QString& text) {
    beginResetModel();
    m_filter = text.toStdString();
    arrange();
    endResetModel();
}

void TableModel::arrange() {
    const RowFilter filter(m_filter, m_columns);
    m_searchTexts.resize(m_table.size());
    m_rows.clear();
    for (std::size_t index = 0; index < m_table.size(); ++index) {
        const Table::RowPointer& row = m_table.rows()[index];
        const auto searchText = [&]() -> const std::string& {
            if (m_searchTexts[index].first != row) {
                m_searchTexts[index] = {row, RowFilter::searchTextOf(m_table, *row)};
            }
            return m_searchTexts[index].second;
        };
        if (filter.matches(*row, m_workspace.tables(), rules(), searchText)) {
            m_rows.push_back(index);
        }
    }
    if (m_sortColumn >= 0) {
        sortRows();
    }
    m_lines.assign(m_table.size(), -1);
    for (int line = 0; line < rowCount(); ++line) {
        m_lines[m_rows[line]] = line;
    }
}

void TableModel::sortRows() {
    std::vector<CellSortKey> keys(m_table.size(), CellSortKey({}));
    for (const std::size_t row : m_rows) {
        keys[row] = CellSortKey(m_columns[m_sortColumn].valueIn(*m_table.rows()[row], m_workspace.tables(), rules()));
    }
    // Empty cells go last either way.
    const CellSortKey empty({});
    const auto rest = std::ranges::stable_partition(m_rows, [&](std::size_t row) { return keys[row] < empty; });
    std::stable_sort(m_rows.begin(), rest.begin(), [&](std::size_t a, std::size_t b) {
        return m_sortOrder == Qt::AscendingOrder ? keys[a] < keys[b] : keys[b] < keys[a];
    });
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    const bool editable = index.isValid() && m_columns[index.column()].kind != ColumnKind::Computed;
    return QAbstractTableModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

Value TableModel::valueAt(const QModelIndex& index) const {
    return m_columns[index.column()].valueIn(*m_table.rows()[rowAt(index.row())], m_workspace.tables(), rules());
}

QString TableModel::problemAt(const QModelIndex& index) const {
    QStringList messages;
    const auto [first, last] = m_problems.equal_range(m_table.rows()[rowAt(index.row())]->name);
    for (auto each = first; each != last; ++each) {
        // The name, which is always in view, stands for the whole row.
        const std::string& path = each->second.path;
        if (index.column() == 0 || path.substr(0, path.find('.')) == m_columns[index.column()].name()) {
            messages << toQString(each->second.message);
        }
    }
    return messages.join('\n');
}

bool TableModel::isChanged(const QModelIndex& index) const {
    const TableColumn& column = m_columns[index.column()];
    const Row* before = savedRowOf(m_workspace.document().saved().tables, m_table, rowAt(index.row()));
    return column.kind != ColumnKind::Computed && before != m_table.rows()[rowAt(index.row())].get() &&
           (before == nullptr || column.valueIn(*before, m_workspace.tables(), rules()) != valueAt(index));
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    const TableColumn& column = m_columns[index.column()];
    const Field& field = *column.field;
    switch (role) {
    case Qt::DisplayRole:
        return cellText(column.kind, field, valueAt(index),
                        {&m_table, m_table.rows()[rowAt(index.row())].get(), &rules()}, false);
    case Qt::EditRole:
        return editText(column.kind, valueAt(index));
    case Qt::TextAlignmentRole:
        return ((field.type == FieldType::Number || field.type == FieldType::Integer ? Qt::AlignRight : Qt::AlignLeft) |
                Qt::AlignVCenter)
            .toInt();
    case Qt::ForegroundRole:
        return column.kind == ColumnKind::Computed ? QColor(0x8fb8de) : QVariant();
    case Qt::BackgroundRole:
        return problemAt(index).isEmpty() ? QVariant() : QColor(0x5a2623);
    case Qt::DecorationRole:
        return field.hint == FieldHint::Color ? fieldData(field, valueAt(index), role) : QVariant();
    case Qt::ToolTipRole:
        if (const QString problem = problemAt(index); !problem.isEmpty()) {
            return "<p>" + problem.toHtmlEscaped().replace('\n', "<br>") + "</p>";
        }
        return "<p><b>" + data(index, Qt::DisplayRole).toString().left(600).toHtmlEscaped() + "</b></p>" +
               headerData(index.column(), Qt::Horizontal, role).toString();
    case kChangedRole:
        return isChanged(index);
    case kFieldRole:
        return fieldData(field, {}, role);
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) {
        return role == Qt::DisplayRole && section < rowCount() ? QString::number(rowAt(section) + 1) : QVariant();
    }
    if (section < 0 || section >= columnCount()) {
        return {};
    }
    const Field& field = *m_columns[section].field;
    if (role == Qt::DisplayRole) {
        const QString arrow = m_sortOrder == Qt::AscendingOrder ? " ▲" : " ▼";
        return toQString(field.name) + (section == m_sortColumn ? arrow : "") + "\n" + toQString(field.unit);
    }
    if (role == Qt::ToolTipRole) {
        return m_columns[section].kind == ColumnKind::Declared ? fieldData(field, {}, role)
                                                               : "<p>" + fieldHelp(field).toHtmlEscaped() + "</p>";
    }
    return role == kGroupRole ? toQString(field.group) : QVariant();
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    const TableColumn column = m_columns[index.column()];
    const Value typed = typedValue(column.kind, value.toString());
    std::vector<CellEdit> edits{{rowAt(index.row()), column.name(), typed}};
    for (const std::size_t row : index.column() > 0 && editedWith ? editedWith(index) : std::vector<std::size_t>()) {
        if (row != edits.front().row) {
            edits.push_back({row, column.name(), typed});
        }
    }
    const std::string table = m_table.name();
    const Result<> result =
        m_workspace.document().edit(editLabel(m_table, edits.front().row, edits.size(), column.name()),
                                    [&](Project& draft) { return setCells(draft, table, edits); });
    edited(result);
    return result.has_value();
}

} // namespace trichord
