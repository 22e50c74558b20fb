#include "editor/plugins/content/model_list.h"

#include "core/sim/built_in_models.h"
#include "editor/api/panel_parts.h"
#include "editor/render/thumbnail.h"
#include "importers/models/model_folder.h"

#include <QPixmap>

namespace trichord {

ModelList::ModelList(ModelLibrary& models, QObject* parent)
    : QAbstractListModel(parent), m_models(models), m_loaded(models.changed.connect([this] {
          if (!m_items.empty()) {
              Q_EMIT dataChanged(index(0), index(rowCount({}) - 1), {Qt::DecorationRole});
          }
      })) {}

void ModelList::rescan() {
    std::vector<Item> items;
    for (std::string& file : listModels(m_models.folder())) {
        items.push_back({std::move(file), "project"});
    }
    for (const BuiltInModel& model : builtInModels()) {
        items.push_back({model.name, "built-in " + model.kind});
    }
    if (!std::ranges::equal(items, m_items, {}, &Item::name, &Item::name)) {
        beginResetModel();
        m_items = std::move(items);
        endResetModel();
    }
}

int ModelList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_items.size());
}

QIcon ModelList::pictureOf(const Item& item) const {
    const std::shared_ptr<const LoadedModel> model = m_models.find(item.name);
    if (!model || !model->asset) {
        return QIcon(model ? ":/icons/error.svg" : ":/icons/model.svg");
    }
    if (item.pictured.lock() != model->asset) {
        item.pictured = model->asset;
        const QPixmap picture = QPixmap::fromImage(modelThumbnail(*model->asset));
        item.picture = QIcon(picture);
        item.picture.addPixmap(picture, QIcon::Selected);
    }
    return item.picture;
}

QVariant ModelList::data(const QModelIndex& index, int role) const {
    const Item& item = m_items[index.row()];
    const QString name = toQString(item.name);
    switch (role) {
    case Qt::DisplayRole:
        return name.section(isBuiltInName(item.name) ? ':' : '/', -1);
    case Qt::DecorationRole:
        return pictureOf(item);
    case Qt::SizeHintRole:
        return QSize(72, 70);
    case Qt::ToolTipRole:
        return plainTip(data(index, kSearchRole).toString());
    case kSearchRole:
        return name + " (" + toQString(item.kind) + ")";
    case kNameRole:
        return name;
    default:
        return {};
    }
}

} // namespace trichord
