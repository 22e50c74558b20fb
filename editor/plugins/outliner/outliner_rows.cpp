#include "editor/plugins/outliner/outliner_rows.h"

#include "core/authoring/brush_shape.h"
#include "core/base/text.h"
#include "editor/render/markers.h"

namespace trichord {
namespace {

/// Groups and folders come before the long lists of entities.
constexpr double kGroupRank = 0;
constexpr double kFolderRank = 1;
constexpr double kEntityRank = 2;
constexpr double kUnsortedLayerRank = 1e9;

QString rowText(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::string_view ownNameOf(const Entity& entity) {
    for (const char* key : {"_tb_name", "targetname", "name", "robot", "operation", "file"}) {
        if (!entity.get(key).empty()) {
            return entity.get(key);
        }
    }
    return {};
}

QString orderedStepName(const Level& level, EntityId id, const Entity& entity) {
    const std::vector<BrushId> brushes = hierarchyOf(level).brushesOf(id);
    const QString verb = isSubtractive(entity) ? "Subtract" : (isDetail(entity) ? "Detail" : "Add");
    const Box bounds = brushes.size() == 1 ? shapeOf(*level.brushes.find(brushes.front())).bounds : Box();
    if (bounds.empty()) {
        return QString("%1 %2 brushes").arg(verb).arg(brushes.size());
    }
    const Vec3 size = glm::round(bounds.size());
    return QString("%1 %2 × %3 × %4").arg(verb).arg(size.x).arg(size.y).arg(size.z);
}

} // namespace

bool isLayerRow(const Level& level, RowKey key) {
    const Entity* entity = level.entities.find(key.object().entity);
    return entity != nullptr && isContainer(*entity) && !isGroup(*entity);
}

std::optional<RowPlace> placeOfRow(const Level& level, OutlinerView view, RowKey key) {
    const Entity* entity = key.kind != RowKey::Kind::Brush ? level.entities.find(EntityId{key.id}) : nullptr;
    if (view == OutlinerView::CsgOrder) {
        if (key == RowKey{RowKey::Kind::Folder}) {
            return RowPlace();
        }
        const auto order = entity != nullptr && key.kind == RowKey::Kind::Entity ? csgOrderOf(*entity) : std::nullopt;
        return order ? std::optional(RowPlace{{}, *order}) : std::nullopt;
    }
    if (const Brush* brush = level.brushes.find(key.object().brush)) {
        const bool inFolder = isContainer(*level.entities.find(brush->owner));
        return RowPlace{{inFolder ? RowKey::Kind::Folder : RowKey::Kind::Entity, brush->owner.value}};
    }
    if (entity == nullptr) {
        return std::nullopt;
    }
    if (key.kind == RowKey::Kind::Folder) {
        return RowPlace{{RowKey::Kind::Entity, key.id}, kFolderRank};
    }
    if (isLayerRow(level, key)) {
        return RowPlace{{},
                        isLayer(*entity) ? entity->number("_tb_layer_sort_index").value_or(kUnsortedLayerRank)
                                         : -kUnsortedLayerRank};
    }
    const EntityId container = hierarchyOf(level).containerOf(EntityId{key.id});
    return RowPlace{container ? RowKey::of({container}) : RowKey(), isGroup(*entity) ? kGroupRank : kEntityRank};
}

std::string searchTextOfRow(const Level& level, RowKey key) {
    std::string text;
    if (const Brush* brush = level.brushes.find(key.object().brush)) {
        text = "brush " + std::to_string(key.id);
        for (const BrushFace& face : brush->faces) {
            text.append(" ").append(face.texture);
        }
    } else if (const Entity* entity = level.entities.find(key.object().entity)) {
        for (const Property& property : entity->properties) {
            text.append(property.value).append(" ");
        }
    }
    return lowercase(text);
}

QString nameOfRow(const Level& level, OutlinerView view, RowKey key) {
    const Entity* entity = level.entities.find(key.object().entity);
    if (key.kind == RowKey::Kind::Brush) {
        return QString("Brush %1").arg(key.id);
    }
    if (entity == nullptr) {
        return view == OutlinerView::CsgOrder ? "Plain brushes" : "Brushes";
    }
    if (isContainer(*entity)) {
        return isLayer(*entity) || isGroup(*entity) ? rowText(ownNameOf(*entity)) : "Default Layer";
    }
    if (view == OutlinerView::CsgOrder || (isCsgEntity(*entity) && entity->get("targetname").empty())) {
        return orderedStepName(level, EntityId{key.id}, *entity);
    }
    return rowText(entity->get("targetname").empty() ? entity->classname() : entity->get("targetname"));
}

QString detailOfRow(const Level& level, OutlinerView view, RowKey key) {
    if (const Brush* brush = level.brushes.find(key.object().brush)) {
        return brush->faces.empty() ? QString() : rowText(brush->faces.front().texture);
    }
    const Entity* entity = level.entities.find(key.object().entity);
    if (entity == nullptr) {
        return view == OutlinerView::CsgOrder ? "order 0" : QString::number(hierarchyOf(level).brushCount({key.id}));
    }
    if (isGroup(*entity)) {
        return hierarchyOf(level).twinsOf({key.id}).empty() ? "group" : "linked";
    }
    if (isContainer(*entity)) {
        return entity->get(kLayerOmitted) == "1" ? "omitted" : (isLayer(*entity) ? "layer" : "world");
    }
    if (view == OutlinerView::CsgOrder || isCsgEntity(*entity)) {
        return QString("order %1").arg(csgOrderOf(*entity).value_or(0));
    }
    return rowText(entity->get("targetname").empty() ? ownNameOf(*entity) : entity->classname());
}

QString iconOfRow(const Level& level, RowKey key) {
    if (const Brush* brush = level.brushes.find(key.object().brush)) {
        return isSubtractive(*level.entities.find(brush->owner)) ? "subtract" : "brush";
    }
    const Entity* entity = level.entities.find(key.object().entity);
    if (entity == nullptr) {
        return "brush";
    }
    if (isGroup(*entity)) {
        return hierarchyOf(level).twinsOf({key.id}).empty() ? "group" : "linked_group";
    }
    if (isContainer(*entity)) {
        return "layer";
    }
    if (hierarchyOf(level).brushCount({key.id}) > 0) {
        return isSubtractive(*entity) ? "subtract" : "brush";
    }
    switch (markerKind(entity->classname())) {
    case MarkerKind::Start:
        return "start";
    case MarkerKind::Robot:
        return "robot";
    case MarkerKind::Light:
        return "light";
    default:
        return "entity";
    }
}

} // namespace trichord
