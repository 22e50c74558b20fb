#pragma once

#include "editor/api/editor_context.h"

#include <QAbstractListModel>
#include <QIcon>

namespace trichord {

/// The project's model files, then the built-in models. A file is read when its picture is first wanted.
class ModelList : public QAbstractListModel {
public:
    /// The name as a row gives it. `kSearchRole` has the words that a search may match.
    static constexpr int kNameRole = Qt::UserRole;
    static constexpr int kSearchRole = Qt::UserRole + 1;

    ModelList(ModelLibrary& models, QObject* parent);

    /// Lists the folder again.
    void rescan();

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Item {
        std::string name;
        std::string kind;
        mutable QIcon picture;
        mutable std::weak_ptr<const ModelAsset> pictured;
    };

    [[nodiscard]] QIcon pictureOf(const Item& item) const;

    ModelLibrary& m_models;
    std::vector<Item> m_items;
    Registration m_loaded;
};

} // namespace trichord
