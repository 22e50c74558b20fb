#pragma once

#include "editor/plugins/outliner/outliner_rows.h"

#include <QAbstractItemModel>
#include <QIcon>

#include <functional>

namespace trichord {

/// A level as a tree of layers, groups, entities and brushes, or as the list of its CSG steps. Text is made only for
/// the rows on screen, and an edit costs what it changes.
class OutlinerModel : public QAbstractItemModel {
public:
    static constexpr int kEyeColumn = 2;
    static constexpr int kLockColumn = 3;

    OutlinerModel(const EditScope& scope, QObject* parent) : QAbstractItemModel(parent), m_scope(scope) {}

    /// Shows the objects that match every word of the search, and whatever holds them.
    void show(const Level& level, OutlinerView view, const QString& search);
    /// Adds, moves and removes rows one by one. False, with nothing done, if the change needs `show`.
    [[nodiscard]] bool follow(const Level& level);

    [[nodiscard]] OutlinerView view() const { return m_view; }
    [[nodiscard]] RowKey keyAt(const QModelIndex& index) const { return nodeAt(index).key; }
    /// Invalid for a row that is not shown.
    [[nodiscard]] QModelIndex indexOf(RowKey key) const;
    [[nodiscard]] std::size_t matchCount() const;

    /// Gets a name that was typed for a layer or a group.
    std::function<void(EntityId, const QString&)> renamed;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/ = {}) const override { return kLockColumn + 1; }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Node {
        RowKey key;
        double rank = 0;
        Node* parent = nullptr;
        /// False for a row that is there only for what it holds.
        bool matches = false;
        std::vector<Node*> children;
    };

    [[nodiscard]] static int rowAmong(const Node& parent, const Node& node);
    [[nodiscard]] const Node& nodeAt(const QModelIndex& index) const;
    [[nodiscard]] QModelIndex indexOf(const Node& node) const;

    /// Nothing if the row is not wanted for its own sake.
    [[nodiscard]] std::optional<RowPlace> wantedPlace(const Level& level, RowKey key) const;
    /// Adds the rows above it too, if need be.
    Node& addRow(RowKey key, bool announce);
    /// Also removes the rows above it that were there only for it.
    void removeRowOf(Node& node);

    [[nodiscard]] QIcon icon(const QString& name, bool faint = false) const;
    [[nodiscard]] QVariant toggleData(const ObjectRef& object, bool isEye, int role) const;

    const EditScope& m_scope;
    Level m_level;
    OutlinerView m_view = OutlinerView::Layers;
    std::vector<std::string> m_words;
    Node m_root;
    std::map<RowKey, Node> m_nodes;
    mutable std::map<std::pair<QString, bool>, QIcon> m_icons;
};

} // namespace trichord
