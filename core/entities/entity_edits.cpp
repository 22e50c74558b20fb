#include "core/entities/entity_edits.h"

#include "core/authoring/organise.h"
#include "core/authoring/snapping.h"
#include "core/authoring/surfaces.h"
#include "core/base/text.h"
#include "core/document/level_edits.h"
#include "core/model/prop.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

/// Every value of a key that names an entity or a target, so that a new name mends no broken link by accident.
std::set<std::string> namesSpokenOf(const Level& level, const EntityDefinitions& definitions, bool targetsToo) {
    std::set<std::string> names;
    level.entities.forEach([&](EntityId, const Entity& entity) {
        for (const auto& [key, value] : entity.properties) {
            const KeyRole role = value.empty() ? KeyRole::Plain : definitions.roleOf(entity, key);
            if (role == KeyRole::Name || (targetsToo && role == KeyRole::Target)) {
                names.insert(value);
            }
        }
    });
    return names;
}

std::string freeEntityName(const Level& level, const EntityDefinitions& definitions, std::string_view classname) {
    const std::set<std::string> taken = namesSpokenOf(level, definitions, true);
    const std::string stem(classname.substr(classname.rfind('_') + 1));
    for (int number = 1;; ++number) {
        if (std::string name = stem + std::to_string(number); !taken.contains(name)) {
            return name;
        }
    }
}

/// The key that holds the name already, or else the first empty one. Nothing if all are taken.
std::optional<std::string> spareTargetKey(const Entity& source, const EntityDefinitions& definitions,
                                          std::string_view name) {
    std::vector<std::string> keys{"target"};
    if (const EntityDefinition* definition = definitions.find(source.classname())) {
        for (const char* more : {"target2", "target3", "target4"}) {
            if (definition->find(more) != nullptr) {
                keys.emplace_back(more);
            }
        }
    }
    for (const std::string_view wanted : {name, std::string_view()}) {
        const auto found =
            std::ranges::find_if(keys, [&](const std::string& key) { return source.get(key) == wanted; });
        if (found != keys.end()) {
            return *found;
        }
    }
    return std::nullopt;
}

} // namespace

Box entityBounds(const Entity& entity, const EntityDefinitions& definitions) {
    const Vec3 origin = entity.vector("origin").value_or(Vec3(0));
    if (const std::optional<Prop> prop = propOf(entity)) {
        return Box{origin, origin}.grown(prop->size);
    }
    const EntityDefinition* known = definitions.find(entity.classname());
    return known != nullptr && !known->holdsBrushes() ? Box{origin + known->bounds.min, origin + known->bounds.max}
                                                      : pointEntityBounds(entity);
}

Vec3 restingOrigin(const Box& bounds, const Vec3& point, const Vec3& normal, double grid) {
    const Vec3 size = glm::abs(normal);
    const int axis = size.z >= std::max(size.x, size.y) ? 2 : (size.x >= size.y ? 0 : 1);
    const Vec3 deepestCorner = glm::mix(bounds.max, bounds.min, glm::greaterThan(normal, Vec3(0)));
    Vec3 origin = snapToGrid(point, grid);
    const double touching = origin[axis] + glm::dot(normal, point - origin - deepestCorner) / normal[axis];
    // On a slope it takes the next whole number outwards.
    constexpr double kNoise = 1e-6;
    origin[axis] = normal[axis] > 0 ? std::ceil(touching - kNoise) : std::floor(touching + kNoise);
    return origin + 0.0;
}

Result<EntityId> placeEntity(Level& level, Entity entity, const Vec3& origin, EntityId container) {
    entity.set("origin", formatVector(origin));
    for (const auto& [key, value] : entity.properties) {
        if (const Result<> fits = checkProperty(key, value); !fits) {
            return fail(fits.error());
        }
    }
    return containerOrWorld(level, container).map([&](EntityId holder) {
        return addToContainer(level, std::move(entity), holder);
    });
}

Result<EntityId> makeEntityOfClass(Level& level, const Selection& selection, const EntityDefinition& definition) {
    if (!definition.holdsBrushes()) {
        return fail(definition.name + " is a point entity, and cannot hold brushes");
    }
    return makeBrushEntity(level, selection, definition.name).and_then([&](EntityId id) -> Result<EntityId> {
        changeEntity(level, id, [&](Entity& entity) {
            const Entity usual = newEntity(definition);
            for (const auto& [key, value] : usual.properties) {
                entity.set(key, value);
            }
        });
        if (!lowercase(definition.name).starts_with("trigger_")) {
            return id;
        }
        return applyTexture(level, selectedFaces(level, {.entities = {id}}), "trigger").map([&] { return id; });
    });
}

std::vector<EntityId> entitiesOf(const Level& level, const Selection& selection) {
    std::set<EntityId> entities = selection.entities;
    std::set<EntityId> holders;
    for (const BrushId id : selection.brushes) {
        const EntityId owner = level.brushes.find(id)->owner;
        if (!entities.contains(owner) && !holders.contains(owner)) {
            (isContainer(*level.entities.find(owner)) ? holders : entities).insert(owner);
        }
    }
    const std::set<EntityId>& chosen = entities.empty() && holders.size() == 1 ? holders : entities;
    return {chosen.begin(), chosen.end()};
}

Result<> linkEntities(Level& level, const EntityDefinitions& definitions, std::span<const EntityId> sources,
                      EntityId to) {
    const auto isLinkable = [&](EntityId id) {
        const Entity* entity = level.entities.find(id);
        return entity != nullptr && !isContainer(*entity) && !isCsgEntity(*entity) && !isDetail(*entity);
    };
    if (sources.empty() || !isLinkable(to) || !std::ranges::all_of(sources, isLinkable) ||
        std::ranges::find(sources, to) != sources.end()) {
        return fail("select an entity, then the one that it should set off; world brushes and groups cannot be linked");
    }
    std::string name(level.entities.find(to)->get("targetname"));
    if (name.empty()) {
        name = freeEntityName(level, definitions, level.entities.find(to)->classname());
        if (const Entity& first = *level.entities.find(sources.front()); !spareTargetKey(first, definitions, name)) {
            name = first.get("target");
        }
        changeEntity(level, to, [&](Entity& entity) { entity.set("targetname", name); });
    }
    for (const EntityId id : sources) {
        changeEntity(level, id, [&](Entity& entity) {
            entity.set(spareTargetKey(entity, definitions, name).value_or("target"), name);
        });
    }
    return {};
}

EntityId likeliestTarget(const Level& level, std::span<const EntityId> entities) {
    const auto passivity = [&](EntityId id) {
        const std::string name = lowercase(level.entities.find(id)->classname());
        const bool passesOn = name == "trigger_relay" || name == "trigger_counter";
        const bool setsOff = name.starts_with("trigger_") || name == "func_button";
        const bool marksAPlace = name.starts_with("info_") || name == "path_corner";
        return std::pair(passesOn ? 1 : (setsOff ? 0 : (marksAPlace ? 4 : (name.starts_with("func_") ? 3 : 2))), id);
    };
    return entities.empty() ? EntityId() : std::ranges::max(entities, {}, passivity);
}

std::vector<std::string> entityNames(const Level& level, const EntityDefinitions& definitions) {
    const std::set<std::string> names = namesSpokenOf(level, definitions, false);
    return {names.begin(), names.end()};
}

} // namespace trichord
