#include "importers/t3d/t3d_solids.h"

#include "core/authoring/csg_order.h"
#include "core/base/text.h"
#include "core/compile/material.h"
#include "importers/t3d/t3d_conventions.h"

#include <algorithm>
#include <map>

namespace trichord {
namespace {

EntityId ownerFor(Level& level, EntityId world, std::map<std::string, EntityId>& sharedEntities,
                  const ActorBrushes& solid, std::optional<double> order) {
    Entity entity = solid.entity;
    const bool inWorld = entity.classname().empty() || isWorldPart(entity);
    if (inWorld && !solid.subtracts && !materialOf(solid.brushes.front(), {}).carvable()) {
        return world;
    }
    if (entity.classname().empty()) {
        if (!order && solid.brushes.size() == 1 && entity.properties.empty()) {
            return world;
        }
        entity = order ? csgEntity(solid.subtracts ? CsgOperation::Subtract : CsgOperation::Add, *order)
                       : Entity{{{"classname", "func_group"}}};
        for (const auto& [key, value] : solid.entity.properties) {
            if (entity.get(key).empty()) {
                entity.set(key, value);
            }
        }
    } else if (inWorld && order) {
        entity.set("order", formatNumber(*order));
    }
    const std::string shared(entity.get(t3d::kEntityTag));
    if (const auto known = sharedEntities.find(shared); known != sharedEntities.end()) {
        return known->second;
    }
    entity.erase(t3d::kEntityTag);
    entity.source.line = solid.line;
    if (shared.empty() && !solid.name.empty() && solid.name != entity.get("targetname")) {
        entity.set("_tb_name", solid.name);
    }
    const EntityId id = level.add(std::move(entity));
    if (!shared.empty()) {
        sharedEntities[shared] = id;
    }
    return id;
}

} // namespace

bool takeSolidBackground(std::vector<ActorBrushes>& solids, bool modern) {
    bool solid = !modern;
    const auto isEnclosed = [&](const ActorBrushes& each) {
        return solids.front().bounds.contains(each.bounds.min) && solids.front().bounds.contains(each.bounds.max);
    };
    if (!solids.empty() && solids.front().name == t3d::kBackgroundActor && std::ranges::all_of(solids, isEnclosed)) {
        solid = !solids.front().subtracts;
        solids.erase(solids.begin());
    } else if (solid && std::ranges::none_of(solids, &ActorBrushes::subtracts)) {
        // In Unreal's solid world, such a file could only be a part for another level.
        solid = false;
    }
    return solid;
}

void placeActorBrushes(Level& level, EntityId world, std::vector<ActorBrushes> solids) {
    std::map<std::string, EntityId> sharedEntities;
    const bool subtracts = std::ranges::any_of(solids, &ActorBrushes::subtracts);
    double order = 0;
    for (ActorBrushes& solid : solids) {
        // What adds before anything has subtracted needs no order.
        const bool ordered = subtracts && (solid.subtracts || order > 0);
        const EntityId owner =
            ownerFor(level, world, sharedEntities, solid, ordered ? std::optional(++order) : std::nullopt);
        for (Brush& brush : solid.brushes) {
            level.add(Brush{owner, std::move(brush.faces), {.line = solid.line}});
        }
    }
}

} // namespace trichord
