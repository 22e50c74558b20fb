#pragma once

#include "core/sim/model_instance.h"
#include "editor/api/editor_context.h"

#include <QAbstractListModel>
#include <QIcon>

namespace trichord {

enum class EntityGroup : std::uint8_t { All, Rows, Point, Brush };

/// Something to place: a class, or a class with one of its table's rows.
struct EntityChoice {
    QString name;
    QString help;
    EntityGroup group = EntityGroup::Point;
    Entity entity;
    /// Set for a row.
    std::optional<ModelInstance> model;
};

/// The rows that can be placed and then every class, with pictures that are made when a view first asks.
class EntityList : public QAbstractListModel {
public:
    static constexpr int kPictureSide = 56;

    EntityList(EditorContext& context, QObject* parent);

    /// Each word of `search` must be in the name or the help.
    void show(const QString& search, EntityGroup group);
    [[nodiscard]] const EntityChoice& choiceAt(const QModelIndex& index) const { return m_shown[index.row()].choice; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Item {
        EntityChoice choice;
        mutable QIcon picture;
        mutable std::shared_ptr<const ModelAsset> pictured;
    };

    [[nodiscard]] QIcon pictureOf(const Item& item) const;

    EditorContext& m_context;
    std::vector<Item> m_shown;
    Registration m_loaded;
};

} // namespace trichord
