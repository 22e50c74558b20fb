#include "editor/plugins/details/details_model.h"

#include "core/entities/entity_edits.h"
#include "core/model/project_settings.h"
#include "editor/api/editor_context.h"
#include "editor/api/field_editing.h"
#include "editor/api/panel_parts.h"

#include <QFont>

namespace trichord {
namespace {

QString headingOfEntities(const Level& level, std::span<const EntityId> entities) {
    const std::string_view first = level.entities.find(entities.front())->classname();
    const QString name = first.empty() ? "Entity with no class" : toQString(first);
    const bool alike =
        std::ranges::all_of(entities, [&](EntityId id) { return level.entities.find(id)->classname() == first; });
    return entities.size() == 1 ? name
                                : QString("%L1 entities").arg(entities.size()) + (alike ? "  ·  " + name : QString());
}

QVariant colourOfLine(const DetailLine& line, int column) {
    if (line.dimmed || (line.isMixed() && column == DetailsModel::Content)) {
        return QColor(0x7d8794);
    }
    if (line.kind == LineKind::Use || (line.column == ColumnKind::Computed && column == DetailsModel::Content)) {
        return QColor(0x8fb8de);
    }
    return column == DetailsModel::Name && line.kind != LineKind::Category ? QColor(0xaab1bc) : QVariant();
}

} // namespace

void DetailsModel::refresh() {
    m_heading.clear();
    m_problems.clear();
    m_entities =
        m_workspace.selectedRow() ? std::vector<EntityId>() : entitiesOf(m_workspace.level(), m_workspace.selection());
    std::vector<DetailLine> lines;
    if (const auto& row = m_workspace.selectedRow()) {
        const Table& table = *m_workspace.tables().table(row->table);
        const std::string& name = table.rows()[row->index]->name;
        const std::size_t count = m_workspace.selectedRows().size();
        m_heading = (count > 1 ? QString("%L1 rows").arg(count) : toQString(name)) + "  ·  " + toQString(table.name());
        if (!m_validated || !m_validated->sharesAllWith(m_workspace.tables())) {
            m_validated = m_workspace.tables();
            m_allProblems = validate(m_workspace.tables());
        }
        std::ranges::copy_if(m_allProblems, std::back_inserter(m_problems),
                             [&](const TableProblem& each) { return each.table == table.name() && each.row == name; });
        lines = linesOfRows(m_workspace, m_problems);
        if (count == 1 && !table.isGeneric()) {
            std::ranges::move(linesOfUses(usesOfRow(table.name(), name)), std::back_inserter(lines));
        }
    } else if (!m_entities.empty()) {
        m_heading = headingOfEntities(m_workspace.level(), m_entities);
        lines = linesOfEntities(m_workspace.level(), m_game.definitions(), m_entities, m_names);
    }
    if (!m_workspace.selectedRow()) {
        m_usesInFiles = {};
    }
    place(*invisibleRootItem(), lines);
}

std::vector<RowUse> DetailsModel::usesOfRow(const std::string& table, const std::string& row) {
    if (const std::string key = table + '/' + row; m_usesInFiles.first != key) {
        m_usesInFiles = {key, m_files.of(m_workspace.project(), m_workspace.savedProject(), table, row, m_formats)};
    }
    std::vector<RowUse> uses = usesOf(m_workspace.project(), table, row);
    std::ranges::copy(m_usesInFiles.second, std::back_inserter(uses));
    return uses;
}

void DetailsModel::place(QStandardItem& parent, const std::vector<DetailLine>& lines) {
    const auto count = static_cast<int>(lines.size());
    parent.setRowCount(std::min(parent.rowCount(), count));
    for (int row = 0; row < count; ++row) {
        if (row == parent.rowCount()) {
            parent.appendRow({new LineItem, new QStandardItem, new QStandardItem, new QStandardItem});
        }
        auto* item = static_cast<LineItem*>(parent.child(row));
        item->line = lines[row];
        place(*item, linesWithin(lines[row], m_problems));
    }
    if (count > 0) {
        dataChanged(index(0, Name, parent.index()), index(count - 1, MoveButton, parent.index()));
    }
}

const DetailLine& DetailsModel::lineAt(const QModelIndex& index) const {
    static const DetailLine kNone{.kind = LineKind::Use};
    return index.isValid() ? static_cast<const LineItem*>(itemFromIndex(index.siblingAtColumn(Name)))->line : kNone;
}

QVariant DetailsModel::data(const QModelIndex& index, int role) const {
    const DetailLine& line = lineAt(index);
    if (role == Qt::ForegroundRole) {
        return colourOfLine(line, index.column());
    }
    if (role == Qt::BackgroundRole) {
        return line.kind == LineKind::Category ? QColor(0x2c2f36)
                                               : (line.problem.isEmpty() ? QVariant() : QColor(0x5a2623));
    }
    if (role == Qt::FontRole && line.kind == LineKind::Category) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    if (role == Qt::CheckStateRole && line.kind == LineKind::Flag && index.column() == Name) {
        return line.checked;
    }
    if (index.column() >= Button) {
        return buttonData(index, role);
    }
    if (role == Qt::ToolTipRole && line.use) {
        return plainTip((line.label + '\n' + toQString(line.use->place.file)).trimmed());
    }
    if (role == Qt::ToolTipRole && !line.problem.isEmpty()) {
        return "<p>" + line.problem.toHtmlEscaped() + "</p>";
    }
    if (index.column() == Name && role != Qt::ToolTipRole && role != kFieldRole) {
        return role == Qt::DisplayRole ? line.label : QVariant();
    }
    return line.field ? contentData(line, role) : QVariant();
}

QVariant DetailsModel::buttonData(const QModelIndex& index, int role) const {
    const LineButton button = lineAt(index).button;
    const bool moves = index.column() == MoveButton;
    if (moves && lineAt(index).isColourKey()) {
        return role == Qt::ToolTipRole ? "Choose a colour"
                                       : (role == Qt::DecorationRole ? QVariant(m_colourIcon) : QVariant());
    }
    if (moves ? button != LineButton::RemoveItem || index.row() == 0 : button == LineButton::None) {
        return {};
    }
    const bool adds = button == LineButton::AddItem;
    if (role == Qt::ToolTipRole) {
        return moves ? "Move up (Alt+Up; Alt+Down moves down)" : (adds ? "Add an item" : "Remove");
    }
    return role == Qt::DecorationRole ? QVariant(moves ? m_upIcon : (adds ? m_addIcon : m_removeIcon)) : QVariant();
}

QVariant DetailsModel::contentData(const DetailLine& line, int role) const {
    const Field& field = *line.field;
    const Value& value = line.values.front();
    if (role == kChangedRole) {
        return value != line.saved;
    }
    if (line.isMixed() && role != kFieldRole && role != Qt::ToolTipRole) {
        return role == Qt::DisplayRole ? "Multiple values" : QVariant();
    }
    if (role != Qt::DisplayRole) {
        return role == Qt::EditRole ? editText(line.column, value) : fieldData(field, value, role);
    }
    if (const auto* list = value.getIf<ValueList>()) {
        return QString(list->size() == 1 ? "%1 item" : "%1 items").arg(list->size());
    }
    const std::optional<RowAddress>& row = m_workspace.selectedRow();
    const Table* table = row ? m_workspace.tables().table(row->table) : nullptr;
    const CellOwner owner{table, row ? table->rows()[row->index].get() : nullptr,
                          &m_workspace.project().settings->rules};
    return cellText(line.column, field, value, owner, true);
}

Qt::ItemFlags DetailsModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    const DetailLine& line = lineAt(index);
    const bool namesMany = m_workspace.selectedRows().size() > 1 && line.path == std::vector<std::string>{"Name"};
    const bool editable = !line.field
                              ? line.kind == LineKind::NewKey && index.column() == Name
                              : index.column() == Content && line.column != ColumnKind::Computed && !namesMany &&
                                    (line.key ? !line.key->readOnly : !hasChildren(index.siblingAtColumn(Name))) &&
                                    line.values.front().getIf<ValueList>() == nullptr;
    return Qt::ItemIsEnabled | (line.kind != LineKind::Category ? Qt::ItemIsSelectable : Qt::NoItemFlags) |
           (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

} // namespace trichord
