#include "editor/api/hierarchy.h"

#include "core/base/text.h"

namespace trichord {
namespace {

using Containers = std::map<EntityId, EntityId>;

EntityId containerOf(const Containers& containers, EntityId id) {
    const auto found = containers.find(id);
    return found != containers.end() ? found->second : EntityId();
}

} // namespace

bool isLayer(const Entity& entity) {
    return entity.get("_tb_type") == "_tb_layer";
}

bool isGroup(const Entity& entity) {
    return entity.get("_tb_type") == "_tb_group";
}

bool isSubtractive(const Entity& owner) {
    return equalsIgnoringCase(owner.classname(), "csg_brush") &&
           equalsIgnoringCase(trimmed(owner.get("operation")), "subtract");
}

Containers containersOf(const Level& level) {
    std::map<std::string_view, EntityId> groups;
    std::map<std::string_view, EntityId> layers;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (!entity.get("_tb_id").empty() && (isGroup(entity) || isLayer(entity))) {
            (isGroup(entity) ? groups : layers)[entity.get("_tb_id")] = id;
        }
    });
    const EntityId world = level.worldspawn();
    Containers containers;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (id == world || isLayer(entity)) {
            return;
        }
        EntityId container = world;
        if (const auto group = groups.find(entity.get("_tb_group")); group != groups.end()) {
            container = group->second;
        } else if (const auto layer = layers.find(entity.get("_tb_layer")); layer != layers.end()) {
            container = layer->second;
        }
        EntityId above = container;
        while (above && above != id) {
            above = containerOf(containers, above);
        }
        containers[id] = above == id ? world : container;
    });
    return containers;
}

Selection withContents(const Level& level, Selection selection) {
    selection.entities.erase(level.worldspawn());
    if (selection.entities.empty()) {
        return selection;
    }
    const Containers containers = containersOf(level);
    for (const auto& [id, container] : containers) {
        for (EntityId above = container; above; above = containerOf(containers, above)) {
            if (selection.entities.contains(above)) {
                selection.entities.insert(id);
            }
        }
    }
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        if (selection.entities.contains(brush.owner)) {
            selection.brushes.insert(id);
        }
    });
    return selection;
}

} // namespace trichord
