#pragma once

#include "editor/api/hierarchy.h"

#include <QAbstractItemModel>
#include <QIcon>

#include <unordered_map>

namespace trichord {

/// A level as a tree of layers, groups, entities and brushes. Text is made only for the rows on screen.
class OutlinerModel : public QAbstractItemModel {
public:
    /// What a row stands for. Both ids are empty for the folder that holds a layer's own brushes.
    struct Object {
        EntityId entity;
        BrushId brush;
    };

    using QAbstractItemModel::QAbstractItemModel;

    /// Shows the objects that match every word of the search, and whatever holds them.
    void show(const Level& level, const QString& search);

    [[nodiscard]] Object objectAt(const QModelIndex& index) const { return m_nodes[index.internalId()].object; }
    /// Invalid for an object that is not shown.
    [[nodiscard]] QModelIndex indexOf(Object object) const { return indexOfKey(keyOf(object)); }
    /// Names a row in a way that survives `show`.
    [[nodiscard]] std::uint64_t keyAt(const QModelIndex& index) const { return m_nodes[index.internalId()].key; }
    [[nodiscard]] QModelIndex indexOfKey(std::uint64_t key) const;
    [[nodiscard]] std::size_t matchCount() const { return m_matches; }

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 2; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Node {
        Object object;
        std::uint64_t key = 0;
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children;
    };

    static std::uint64_t keyOf(Object object) { return std::uint64_t{object.brush.value} << 32U | object.entity.value; }

    std::size_t addNode(std::size_t parent, Object object, std::uint64_t key);
    /// These add the node, and those above it, if need be.
    std::size_t entityNode(EntityId id);
    std::size_t brushFolder(EntityId owner);

    [[nodiscard]] QString label(const Node& node, int column) const;
    [[nodiscard]] QString iconName(const Node& node) const;

    Level m_level;
    std::map<EntityId, EntityId> m_containers;
    /// The first is the root.
    std::vector<Node> m_nodes{1};
    std::unordered_map<std::uint64_t, std::size_t> m_nodeOfKey;
    std::size_t m_matches = 0;
    mutable std::map<QString, QIcon> m_icons;
};

} // namespace trichord
