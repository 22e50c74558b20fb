#include "editor/plugins/outliner/outliner_model.h"

#include "core/base/text.h"

#include <QFont>

namespace trichord {
namespace {

/// Beyond this, one reset is cheaper than telling the view of each row.
constexpr std::size_t kMostRowsFollowed = 200;

/// Whether the rows that it holds may have to move without having changed themselves.
bool regroupsRows(const Entity* before, const Entity* after) {
    if (before == nullptr || after == nullptr) {
        return isContainer(before != nullptr ? *before : *after);
    }
    return isContainer(*before) != isContainer(*after) || before->get("_tb_id") != after->get("_tb_id") ||
           before->get("_tb_type") != after->get("_tb_type");
}

} // namespace

void OutlinerModel::show(const Level& level, OutlinerView view, const QString& search) {
    beginResetModel();
    m_level = level;
    m_view = view;
    m_words.clear();
    for (const QString& word : search.split(' ', Qt::SkipEmptyParts)) {
        m_words.push_back(lowercase(word.toStdString()));
    }
    m_root.children.clear();
    m_nodes.clear();
    const auto consider = [&](RowKey key) {
        if (wantedPlace(m_level, key)) {
            addRow(key, false).matches = true;
        }
    };
    if (!level.entities.empty()) {
        consider({RowKey::Kind::Folder});
    }
    level.entities.forEach([&](EntityId id, const Entity&) { consider(RowKey::of({id})); });
    level.brushes.forEach([&](BrushId id, const Brush&) { consider(RowKey::of({.brush = id})); });
    endResetModel();
}

bool OutlinerModel::follow(const Level& level) {
    std::vector<RowKey> moved;
    bool simple = true;
    const auto consider = [&](RowKey key) {
        const auto known = m_nodes.find(key);
        const std::optional<RowPlace> wanted = simple ? wantedPlace(level, key) : std::nullopt;
        const bool shown = known != m_nodes.end();
        if (wanted
                ? !shown || !known->second.matches || *wanted != RowPlace{known->second.parent->key, known->second.rank}
                : shown) {
            moved.push_back(key);
        }
        simple = simple && moved.size() <= kMostRowsFollowed;
    };
    decltype(level.brushes)::diff(m_level.brushes, level.brushes,
                                  [&](BrushId id, const Brush*, const Brush*) { consider(RowKey::of({.brush = id})); });
    decltype(level.entities)::diff(m_level.entities, level.entities,
                                   [&](EntityId id, const Entity* before, const Entity* after) {
                                       simple = simple && !regroupsRows(before, after);
                                       consider(RowKey::of({id}));
                                   });
    // A row can go only if all that it holds goes first, and brushes are listed first.
    const std::set<RowKey> going(moved.begin(), moved.end());
    const auto canGo = [&](RowKey key) {
        const auto known = m_nodes.find(key);
        return known == m_nodes.end() || std::ranges::all_of(known->second.children, [&](const Node* child) {
                   return child->key.kind == RowKey::Kind::Brush && going.contains(child->key);
               });
    };
    if (!simple || !std::ranges::all_of(moved, canGo)) {
        return false;
    }
    for (const RowKey key : moved) {
        if (const auto known = m_nodes.find(key); known != m_nodes.end()) {
            removeRowOf(known->second);
        }
    }
    m_level = level;
    for (const RowKey key : moved) {
        if (wantedPlace(m_level, key)) {
            addRow(key, true).matches = true;
        }
    }
    return true;
}

std::optional<RowPlace> OutlinerModel::wantedPlace(const Level& level, RowKey key) const {
    const std::optional<RowPlace> place = placeOfRow(level, m_view, key);
    const std::string text = place && !m_words.empty() ? searchTextOfRow(level, key) : std::string();
    const auto occurs = [&](const std::string& word) { return text.find(word) != std::string::npos; };
    return std::ranges::all_of(m_words, occurs) ? place : std::nullopt;
}

OutlinerModel::Node& OutlinerModel::addRow(RowKey key, bool announce) {
    if (key.kind == RowKey::Kind::Root) {
        return m_root;
    }
    if (const auto known = m_nodes.find(key); known != m_nodes.end()) {
        return known->second;
    }
    const RowPlace place = placeOfRow(m_level, m_view, key).value_or(RowPlace());
    Node& above = addRow(place.parent, announce);
    const Node fresh{key, place.rank, &above};
    const int row = rowAmong(above, fresh);
    if (announce) {
        beginInsertRows(indexOf(above), row, row);
    }
    Node& node = m_nodes.emplace(key, fresh).first->second;
    above.children.insert(above.children.begin() + row, &node);
    if (announce) {
        endInsertRows();
    }
    return node;
}

void OutlinerModel::removeRowOf(Node& node) {
    Node& above = *node.parent;
    const int row = rowAmong(above, node);
    beginRemoveRows(indexOf(above), row, row);
    above.children.erase(above.children.begin() + row);
    // The view may still ask about the row while it lets go of it.
    const auto removed = m_nodes.extract(node.key);
    endRemoveRows();
    if (&above != &m_root && !above.matches && above.children.empty()) {
        removeRowOf(above);
    }
}

int OutlinerModel::rowAmong(const Node& parent, const Node& node) {
    const auto order = [](const Node* each) { return std::pair(each->rank, each->key); };
    return static_cast<int>(std::ranges::lower_bound(parent.children, order(&node), {}, order) -
                            parent.children.begin());
}

const OutlinerModel::Node& OutlinerModel::nodeAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<const Node*>(index.internalPointer()) : m_root;
}

QModelIndex OutlinerModel::indexOf(const Node& node) const {
    return node.parent != nullptr ? createIndex(rowAmong(*node.parent, node), 0, &node) : QModelIndex();
}

QModelIndex OutlinerModel::indexOf(RowKey key) const {
    const auto known = m_nodes.find(key);
    return known != m_nodes.end() ? indexOf(known->second) : QModelIndex();
}

std::size_t OutlinerModel::matchCount() const {
    return std::ranges::count_if(m_nodes, [](const auto& each) { return each.second.matches; });
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(*nodeAt(child).parent) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const {
    const Entity* entity = m_level.entities.find(keyAt(index).object().entity);
    const bool named = index.column() == 0 && entity != nullptr && (isLayer(*entity) || isGroup(*entity));
    return QAbstractItemModel::flags(index) | (named ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QIcon OutlinerModel::icon(const QString& name, bool faint) const {
    QIcon& known = m_icons[{name, faint}];
    if (known.isNull()) {
        known = QIcon(":/icons/" + name + ".svg");
        known = faint ? QIcon(known.pixmap({48, 48}, QIcon::Disabled)) : known;
    }
    return known;
}

QVariant OutlinerModel::toggleData(const ObjectRef& object, bool isEye, int role) const {
    const bool on = isEye ? m_scope.hides(m_level, object) : m_scope.locks(m_level, object);
    if (role == Qt::ToolTipRole) {
        return isEye ? (on ? "Hidden. Click to show" : "Click to hide")
                     : (on ? "Locked. Click to unlock" : "Click to lock");
    }
    const char* name = isEye ? (on ? "row_hidden" : "row_shown") : (on ? "row_locked" : "row_unlocked");
    return role == Qt::DecorationRole ? QVariant(icon(name, !on)) : QVariant();
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const RowKey key = keyAt(index);
    const ObjectRef object = key.object();
    if (index.column() >= kEyeColumn) {
        const bool asked = role == Qt::ToolTipRole || role == Qt::DecorationRole;
        return asked && object != ObjectRef() ? toggleData(object, index.column() == kEyeColumn, role) : QVariant();
    }
    const bool isName = index.column() == 0;
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
        return isName ? nameOfRow(m_level, m_view, key) : detailOfRow(m_level, m_view, key);
    case Qt::ToolTipRole:
        return "<nobr>" + (nameOfRow(m_level, m_view, key) + "  " + detailOfRow(m_level, m_view, key)).toHtmlEscaped();
    case Qt::DecorationRole:
        return isName ? QVariant(icon(iconOfRow(m_level, key))) : QVariant();
    case Qt::ForegroundRole:
        return isName && m_scope.reaches(m_level, object) ? QVariant() : QColor(0x8b93a0);
    case Qt::FontRole: {
        const EntityId current = m_scope.container(m_level);
        QFont font;
        font.setBold(isName && object.entity && object.entity == (current ? current : hierarchyOf(m_level).world()));
        return font;
    }
    default:
        return {};
    }
}

bool OutlinerModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
    renamed(keyAt(index).object().entity, value.toString());
    return true;
}

} // namespace trichord
