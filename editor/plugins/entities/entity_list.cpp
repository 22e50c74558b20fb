#include "editor/plugins/entities/entity_list.h"

#include "core/sim/placed_models.h"
#include "editor/render/thumbnail.h"

#include <QPainter>

namespace trichord {
namespace {

/// A class stands for a row by a key of its own name, as `robot` does.
void addRowChoices(const Project& project, const EntityDefinition& definition, std::vector<EntityChoice>& choices) {
    const KeyDefinition* key = definition.find(definition.name);
    const Table* table =
        key != nullptr && key->field.type == FieldType::Reference ? project.tables.table(key->field.table) : nullptr;
    for (std::size_t row = 0; table != nullptr && row < table->size(); ++row) {
        const std::string& name = table->rows()[row]->name;
        Entity entity = newEntity(definition);
        entity.set(key->field.name, name);
        choices.push_back({toQString(name), toQString("A row of " + table->name() + ". " + definition.help),
                           EntityGroup::Rows, std::move(entity), modelOfRow(project, *table, row)});
    }
}

std::vector<EntityChoice> entityChoices(const Project& project, const EntityDefinitions& definitions) {
    std::vector<EntityChoice> choices;
    for (const auto& [name, definition] : definitions.all()) {
        addRowChoices(project, definition, choices);
    }
    for (const auto& [name, definition] : definitions.all()) {
        const Entity entity = newEntity(definition);
        if (!isContainer(entity) && !isCsgEntity(entity)) {
            choices.push_back({toQString(definition.name), toQString(definition.help),
                               definition.holdsBrushes() ? EntityGroup::Brush : EntityGroup::Point, entity});
        }
    }
    std::ranges::stable_sort(choices, {}, &EntityChoice::group);
    // What nearly every level needs is in sight without a search.
    std::ranges::stable_sort(choices, {}, [](const EntityChoice& choice) {
        constexpr std::array<std::string_view, 3> kFirst{"info_player_start", "light", "robot"};
        const bool isBareRobot = choice.group != EntityGroup::Rows && choice.entity.classname() == "robot";
        return isBareRobot ? std::ssize(kFirst) : std::ranges::find(kFirst, choice.entity.classname()) - kFirst.begin();
    });
    return choices;
}

/// Its box in its colour; hollow for a class that holds brushes.
QImage classPicture(const EntityDefinition& definition) {
    constexpr int kSide = 2 * EntityList::kPictureSide;
    const Vec3 size = glm::max(definition.holdsBrushes() ? Vec3(3, 3, 2) : definition.bounds.size(), 1.0);
    const double scale = 0.8 * kSide / std::max(0.87 * (size.x + size.y), size.z + 0.5 * (size.x + size.y));
    const auto corner = [&](double x, double y, double z) {
        const Vec3 at = (Vec3(x, y, z) - 0.5) * size * scale;
        return QPointF(kSide / 2.0 + 0.87 * (at.y - at.x), kSide / 2.0 + 0.5 * (at.x + at.y) - at.z);
    };
    const glm::vec3 unit = glm::clamp(glm::mix(definition.color, Vec3(1), 0.15), 0.0, 1.0);
    const QColor colour = QColor::fromRgbF(unit.x, unit.y, unit.z);
    QImage image(kSide, kSide, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour.lighter(125), 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    const auto side = [&](const QList<QPointF>& corners, int darkness) {
        QColor fill = colour.darker(darkness);
        fill.setAlpha(definition.holdsBrushes() ? 50 : 255);
        painter.setBrush(fill);
        painter.drawPolygon(QPolygonF(corners));
    };
    side({corner(0, 0, 1), corner(1, 0, 1), corner(1, 1, 1), corner(0, 1, 1)}, 105);
    side({corner(1, 0, 0), corner(1, 1, 0), corner(1, 1, 1), corner(1, 0, 1)}, 140);
    side({corner(0, 1, 0), corner(1, 1, 0), corner(1, 1, 1), corner(0, 1, 1)}, 190);
    painter.end();
    return image;
}

} // namespace

EntityList::EntityList(EditorContext& context, QObject* parent)
    : QAbstractListModel(parent), m_context(context), m_loaded(context.models.changed.connect([this] {
          if (!m_shown.empty()) {
              Q_EMIT dataChanged(index(0), index(rowCount({}) - 1), {Qt::DecorationRole});
          }
      })) {}

void EntityList::show(const QString& search, EntityGroup group) {
    const QStringList words = search.split(' ', Qt::SkipEmptyParts);
    beginResetModel();
    m_shown.clear();
    for (EntityChoice& choice : entityChoices(m_context.workspace.project(), m_context.game.definitions())) {
        const QString text = choice.name + ' ' + choice.help;
        if ((group == EntityGroup::All || group == choice.group) &&
            std::ranges::all_of(words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); })) {
            m_shown.push_back({std::move(choice)});
        }
    }
    // What is found by its name comes before what is found by its help.
    std::ranges::stable_partition(
        m_shown, [&](const Item& item) { return item.choice.name.contains(words.value(0), Qt::CaseInsensitive); });
    endResetModel();
}

int EntityList::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

QIcon EntityList::pictureOf(const Item& item) const {
    const std::optional<ModelInstance>& row = item.choice.model;
    const EntityDefinition* definition = m_context.game.definitions().find(item.choice.entity.classname());
    if (definition == nullptr) {
        return {};
    }
    const std::string name =
        row ? row->use->file : m_context.game.nameOfModel(chooseModel(definition->model, item.choice.entity));
    std::shared_ptr<const ModelAsset> asset = name.empty() ? nullptr : m_context.models.asset(name);
    if (!asset && row) {
        asset = m_context.models.asset(std::string(row->fallback));
    }
    if (item.picture.isNull() || item.pictured != asset) {
        const QPixmap picture = QPixmap::fromImage(asset ? modelThumbnail(*asset, row ? row->color : definition->color)
                                                         : classPicture(*definition));
        item.pictured = asset;
        item.picture = QIcon(picture);
        item.picture.addPixmap(picture, QIcon::Selected);
    }
    return item.picture;
}

QVariant EntityList::data(const QModelIndex& index, int role) const {
    const Item& item = m_shown[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return item.choice.name;
    case Qt::DecorationRole:
        return pictureOf(item);
    case Qt::SizeHintRole:
        return QSize(118, kPictureSide + 24);
    case Qt::ToolTipRole:
        return "<b>" + item.choice.name.toHtmlEscaped() + "</b><p>" + item.choice.help.toHtmlEscaped() + "</p>";
    default:
        return {};
    }
}

} // namespace trichord
