#include "core/authoring/organise.h"

#include "core/authoring/csg_order.h"
#include "core/base/text.h"
#include "core/document/level_edits.h"

#include <algorithm>

namespace trichord {
namespace {

constexpr std::string_view kLayerIndex = "_tb_layer_sort_index";

Result<> checkContainerName(std::string_view name) {
    return trimmed(name).empty() ? fail("a layer or group needs a name") : checkProperty("name", name);
}

Entity containerEntity(const Level& level, const char* type, std::string_view name) {
    return {{{"classname", "func_group"},
             {"_tb_type", type},
             {"_tb_name", std::string(name)},
             {"_tb_id", hierarchyOf(level).freeContainerId()}}};
}

Result<> checkIsLayer(const Level& level, EntityId id, bool orDefault) {
    const Entity* entity = level.entities.find(id);
    if (id && id == hierarchyOf(level).world()) {
        return orDefault ? Result<>() : fail("the default layer stays as it is");
    }
    return entity != nullptr && isLayer(*entity) ? Result<>() : fail("the level no longer has that layer");
}

/// What a container would hold directly: nothing whose group is selected too, and entities in place of their brushes.
Result<Selection> outermostObjects(const Level& level, const Selection& selection) {
    return objectsOf(level, selection).and_then([&](Selection all) -> Result<Selection> {
        std::erase_if(all.entities, [&](EntityId id) { return isLayer(*level.entities.find(id)); });
        Selection outermost;
        for (const BrushId id : all.brushes) {
            const EntityId owner = level.brushes.find(id)->owner;
            if (!isContainer(*level.entities.find(owner))) {
                all.entities.insert(owner);
            } else if (!all.entities.contains(owner)) {
                outermost.brushes.insert(id);
            }
        }
        for (const EntityId id : all.entities) {
            if (!all.entities.contains(hierarchyOf(level).containerOf(id))) {
                outermost.entities.insert(id);
            }
        }
        return outermost.empty() ? Result<Selection>(fail("select something first")) : outermost;
    });
}

void moveObjectsInto(Level& level, const Selection& objects, EntityId container) {
    std::set<EntityId> left;
    for (const EntityId id : objects.entities) {
        left.insert(hierarchyOf(level).containerOf(id));
        changeEntity(level, id, [&](Entity& entity) { setContainerKeys(level, entity, container); });
    }
    setOwner(level, {objects.brushes.begin(), objects.brushes.end()}, container);
    eraseEmptied(level, left);
}

/// Returns what it held.
Selection dissolveContainer(Level& level, EntityId id, EntityId heir) {
    const std::vector<EntityId> members = hierarchyOf(level).membersOf(id);
    const std::vector<BrushId> brushes = hierarchyOf(level).brushesOf(id);
    Selection held{{members.begin(), members.end()}, {brushes.begin(), brushes.end()}};
    moveObjectsInto(level, held, heir);
    level.entities.erase(id);
    return held;
}

Result<std::vector<BrushId>> additiveBrushes(const Level& level, const Selection& selection) {
    Result<std::vector<BrushId>> brushes = selectedBrushes(level, selection);
    for (const BrushId id : brushes.value_or(std::vector<BrushId>())) {
        if (isSubtractive(*level.entities.find(level.brushes.find(id)->owner))) {
            return failAt(level, id, {.message = "a subtractive brush cannot be part of an entity; make it add first"});
        }
    }
    return brushes;
}

/// The order at which a brush with this owner is carved by no more than it is now; 0 where that needs none.
double keptCsgOrder(const Level& level, const Entity& owner) {
    const Hierarchy& hierarchy = hierarchyOf(level);
    if (!hierarchy.hasSubtraction()) {
        return 0;
    }
    return isWorldPart(owner) ? csgOrderOf(owner).value_or(0) : hierarchy.lastCsgOrder() + 1;
}

} // namespace

std::vector<EntityId> layersOf(const Level& level) {
    std::vector<EntityId> layers;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (isLayer(entity)) {
            layers.push_back(id);
        }
    });
    std::ranges::stable_sort(layers, {}, [&](EntityId id) {
        return level.entities.find(id)->number(kLayerIndex).value_or(std::numeric_limits<double>::max());
    });
    if (const EntityId world = hierarchyOf(level).world()) {
        layers.insert(layers.begin(), world);
    }
    return layers;
}

Result<EntityId> addLayer(Level& level, std::string_view name) {
    return checkContainerName(name).and_then([&] { return containerOrWorld(level, {}); }).map([&](EntityId) {
        double last = -1;
        for (const EntityId id : layersOf(level)) {
            last = std::max(last, level.entities.find(id)->number(kLayerIndex).value_or(-1));
        }
        Entity layer = containerEntity(level, "_tb_layer", name);
        layer.set(kLayerIndex, formatNumber(last + 1));
        return level.add(std::move(layer));
    });
}

Result<> removeLayer(Level& level, EntityId layer) {
    return checkIsLayer(level, layer, false)
        .and_then([&] { return containerOrWorld(level, {}); })
        .map([&](EntityId world) { dissolveContainer(level, layer, world); });
}

Result<> shiftLayer(Level& level, EntityId layer, int places) {
    return checkIsLayer(level, layer, false).map([&] {
        std::vector<EntityId> layers = layersOf(level);
        std::erase(layers, hierarchyOf(level).world());
        const auto from = std::ranges::find(layers, layer) - layers.begin();
        std::erase(layers, layer);
        layers.insert(layers.begin() + std::clamp<std::ptrdiff_t>(from + places, 0, std::ssize(layers)), layer);
        for (std::size_t index = 0; index < layers.size(); ++index) {
            changeEntity(level, layers[index], [&](Entity& entity) { entity.set(kLayerIndex, std::to_string(index)); });
        }
    });
}

Result<> setLayerFlag(Level& level, EntityId layer, std::string_view key, bool on) {
    return checkIsLayer(level, layer, true).and_then([&] {
        return on ? setProperty(level, layer, key, "1") : removeProperty(level, layer, key);
    });
}

Result<> renameContainer(Level& level, EntityId container, std::string_view name) {
    const Entity* entity = level.entities.find(container);
    if (entity == nullptr || !(isLayer(*entity) || isGroup(*entity))) {
        return fail("only a group, or a layer other than the default, can be renamed");
    }
    return checkContainerName(name).and_then([&] { return setProperty(level, container, "_tb_name", name); });
}

Result<> moveToContainer(Level& level, const Selection& selection, EntityId container) {
    return containerOrWorld(level, container).and_then([&](EntityId target) {
        return outermostObjects(level, selection).and_then([&](const Selection& objects) -> Result<> {
            if (std::ranges::any_of(hierarchyOf(level).chainOf(target),
                                    [&](EntityId id) { return objects.entities.contains(id); })) {
                return fail("a group cannot go inside itself");
            }
            moveObjectsInto(level, objects, target);
            return {};
        });
    });
}

Result<EntityId> groupSelection(Level& level, const Selection& selection, std::string_view name) {
    return checkContainerName(name)
        .and_then([&] { return outermostObjects(level, selection); })
        .map([&](const Selection& objects) {
            const Hierarchy& hierarchy = hierarchyOf(level);
            std::set<EntityId> holders;
            for (const BrushId id : objects.brushes) {
                holders.insert(level.brushes.find(id)->owner);
            }
            for (const EntityId id : objects.entities) {
                holders.insert(hierarchy.containerOf(id));
            }
            // Objects from several layers meet in the first of them.
            std::vector<EntityId> common = hierarchy.chainOf(*holders.begin());
            for (const EntityId holder : holders) {
                while (common.size() > 1 && std::ranges::count(hierarchy.chainOf(holder), common.front()) == 0) {
                    common.erase(common.begin());
                }
            }
            const EntityId group = addToContainer(level, containerEntity(level, "_tb_group", name),
                                                  common.empty() ? EntityId() : common.front());
            moveObjectsInto(level, objects, group);
            return group;
        });
}

Result<Selection> ungroupSelection(Level& level, const Selection& selection) {
    return outermostObjects(level, selection).and_then([&](const Selection& objects) -> Result<Selection> {
        Selection freed;
        for (const EntityId id : objects.entities) {
            if (isGroup(*level.entities.find(id))) {
                const EntityId heir = containerOrWorld(level, hierarchyOf(level).containerOf(id)).value_or(EntityId());
                Selection held = dissolveContainer(level, id, heir);
                freed.entities.merge(held.entities);
                freed.brushes.merge(held.brushes);
            }
        }
        return freed.empty() ? Result<Selection>(fail("select a group first")) : freed;
    });
}

Result<EntityId> makeBrushEntity(Level& level, const Selection& selection, std::string_view classname) {
    Entity entity{{{"classname", std::string(classname)}}};
    if (trimmed(classname).empty() || isContainer(entity) || isCsgEntity(entity)) {
        return fail("choose the class of a brush entity, such as func_door");
    }
    return checkProperty("classname", classname)
        .and_then([&] { return additiveBrushes(level, selection); })
        .map([&](const std::vector<BrushId>& brushes) {
            double order = -std::numeric_limits<double>::infinity();
            for (const BrushId id : brushes) {
                order = std::max(order, keptCsgOrder(level, *level.entities.find(level.brushes.find(id)->owner)));
            }
            if (isDetail(entity) && order != 0) {
                entity.set("order", formatNumber(order));
            }
            const EntityId container = containerOfOwner(level, level.brushes.find(brushes.front())->owner);
            const EntityId id = addToContainer(level, std::move(entity), container);
            setOwner(level, brushes, id);
            return id;
        });
}

Result<EntityId> makeDetail(Level& level, const Selection& selection) {
    return makeBrushEntity(level, selection, "func_detail");
}

Result<> moveToEntity(Level& level, const Selection& selection, EntityId entity) {
    const Entity* target = level.entities.find(entity);
    if (target == nullptr || isContainer(*target) || isPointEntity(level, entity)) {
        return fail("choose an entity that is made of brushes");
    }
    return additiveBrushes(level, selection).map([&](const auto& brushes) { setOwner(level, brushes, entity); });
}

Result<> moveToWorld(Level& level, const Selection& selection) {
    return selectedBrushes(level, selection).map([&](const std::vector<BrushId>& brushes) {
        std::map<EntityId, std::vector<BrushId>> byOwner;
        for (const BrushId id : brushes) {
            byOwner[level.brushes.find(id)->owner].push_back(id);
        }
        for (const auto& [id, owned] : byOwner) {
            const Entity& owner = *level.entities.find(id);
            if (isContainer(owner) || isCsgEntity(owner)) {
                continue;
            }
            const double order = keptCsgOrder(level, owner);
            const EntityId home = containerOrWorld(level, containerOfOwner(level, id)).value_or(EntityId());
            setOwner(level, owned,
                     order == 0 ? home : addToContainer(level, csgEntity(CsgOperation::Add, order), home));
        }
    });
}

} // namespace trichord
