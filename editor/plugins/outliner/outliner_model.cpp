#include "editor/plugins/outliner/outliner_model.h"

#include "core/base/text.h"
#include "editor/api/editor_context.h"

#include <QColor>

namespace trichord {
namespace {

constexpr std::uint64_t kFolderBit = std::uint64_t{1} << 63U;

bool holdsOthers(const Entity& entity) {
    return isLayer(entity) || isGroup(entity) || entity.classname() == "worldspawn";
}

std::string_view nameOf(const Entity& entity) {
    for (const char* key : {"_tb_name", "targetname", "name", "robot", "operation"}) {
        if (!entity.get(key).empty()) {
            return entity.get(key);
        }
    }
    return {};
}

std::string searchText(const Entity& entity) {
    std::string text;
    for (const Property& property : entity.properties) {
        text += property.value + ' ';
    }
    return text;
}

std::string searchText(BrushId id, const Brush& brush) {
    std::string text = "brush " + std::to_string(id.value);
    for (const BrushFace& face : brush.faces) {
        text.append(" ").append(face.texture);
    }
    return text;
}

} // namespace

void OutlinerModel::show(const Level& level, const QString& search) {
    std::vector<std::string> words;
    for (const QString& word : search.split(' ', Qt::SkipEmptyParts)) {
        words.push_back(lowercase(word.toStdString()));
    }
    const auto matches = [&](const std::string& text) {
        return std::ranges::all_of(words, [lower = lowercase(text)](const std::string& word) {
            return lower.find(word) != std::string::npos;
        });
    };

    beginResetModel();
    m_level = level;
    m_containers = containersOf(level);
    m_nodes.assign(1, {});
    m_nodeOfKey.clear();
    m_matches = 0;
    const auto addEntities = [&](bool holders) {
        level.entities.forEach([&](EntityId id, const Entity& entity) {
            if (holdsOthers(entity) == holders && (words.empty() || matches(searchText(entity)))) {
                entityNode(id);
                ++m_matches;
            }
        });
    };
    const auto addBrushes = [&](bool ofHolders) {
        level.brushes.forEach([&](BrushId id, const Brush& brush) {
            if (holdsOthers(*level.entities.find(brush.owner)) == ofHolders &&
                (words.empty() || matches(searchText(id, brush)))) {
                addNode(ofHolders ? brushFolder(brush.owner) : entityNode(brush.owner), {{}, id}, keyOf({{}, id}));
                ++m_matches;
            }
        });
    };
    // Layers, groups and folders come before the long lists of entities.
    addEntities(true);
    addBrushes(true);
    addEntities(false);
    addBrushes(false);
    endResetModel();
}

std::size_t OutlinerModel::addNode(std::size_t parent, Object object, std::uint64_t key) {
    const std::size_t added = m_nodes.size();
    m_nodes.push_back({object, key, parent, static_cast<int>(m_nodes[parent].children.size()), {}});
    m_nodes[parent].children.push_back(added);
    m_nodeOfKey[key] = added;
    return added;
}

std::size_t OutlinerModel::entityNode(EntityId id) {
    if (!id) {
        return 0;
    }
    const std::uint64_t key = keyOf({id, {}});
    const auto found = m_nodeOfKey.find(key);
    return found != m_nodeOfKey.end() ? found->second : addNode(entityNode(m_containers[id]), {id, {}}, key);
}

std::size_t OutlinerModel::brushFolder(EntityId owner) {
    const std::uint64_t key = keyOf({owner, {}}) | kFolderBit;
    const auto found = m_nodeOfKey.find(key);
    return found != m_nodeOfKey.end() ? found->second : addNode(entityNode(owner), {}, key);
}

QModelIndex OutlinerModel::indexOfKey(std::uint64_t key) const {
    const auto found = m_nodeOfKey.find(key);
    return found != m_nodeOfKey.end() ? createIndex(m_nodes[found->second].row, 0, found->second) : QModelIndex();
}

QModelIndex OutlinerModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, m_nodes[parent.internalId()].children[row])
                                         : QModelIndex();
}

QModelIndex OutlinerModel::parent(const QModelIndex& child) const {
    const std::size_t above = m_nodes[child.internalId()].parent;
    return above != 0 ? createIndex(m_nodes[above].row, 0, above) : QModelIndex();
}

int OutlinerModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(m_nodes[parent.internalId()].children.size());
}

QString OutlinerModel::label(const Node& node, int column) const {
    if (const Brush* brush = m_level.brushes.find(node.object.brush)) {
        if (column == 0) {
            return QString("Brush %1").arg(node.object.brush.value);
        }
        return brush->faces.empty() ? QString() : toQString(brush->faces.front().texture);
    }
    const Entity* entity = m_level.entities.find(node.object.entity);
    if (entity == nullptr) {
        return column == 0 ? QString("Brushes") : QString::number(node.children.size());
    }
    if (isLayer(*entity) || isGroup(*entity)) {
        const char* kind = isLayer(*entity) ? "layer" : "group";
        return toQString(column == 0 ? nameOf(*entity) : kind);
    }
    // An entity goes by its name if it has one.
    const bool showsClass = entity->get("targetname").empty() == (column == 0);
    return toQString(showsClass ? entity->classname() : nameOf(*entity));
}

QString OutlinerModel::iconName(const Node& node) const {
    if (const Brush* brush = m_level.brushes.find(node.object.brush)) {
        return isSubtractive(*m_level.entities.find(brush->owner)) ? "subtract" : "brush";
    }
    const Entity* entity = m_level.entities.find(node.object.entity);
    if (entity == nullptr || isGroup(*entity)) {
        return "group";
    }
    if (holdsOthers(*entity)) {
        return "layer";
    }
    switch (markerKind(entity->classname())) {
    case MarkerKind::Start:
        return "start";
    case MarkerKind::Robot:
        return "robot";
    case MarkerKind::Light:
        return "light";
    default:
        if (isSubtractive(*entity)) {
            return "subtract";
        }
        return node.children.empty() ? "entity" : "brush";
    }
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const {
    const Node& node = m_nodes[index.internalId()];
    if (role == Qt::DisplayRole) {
        return label(node, index.column());
    }
    if (role == Qt::DecorationRole && index.column() == 0) {
        const QString name = iconName(node);
        if (!m_icons.contains(name)) {
            m_icons[name] = QIcon(":/icons/" + name + ".svg");
        }
        return m_icons[name];
    }
    return role == Qt::ForegroundRole && index.column() == 1 ? QColor(0x8b93a0) : QVariant();
}

} // namespace trichord
