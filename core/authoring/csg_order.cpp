#include "core/authoring/csg_order.h"

#include "core/base/text.h"
#include "core/compile/material.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

/// Gives the selected brushes entities that have an order and hold nothing else, at the order that they had.
Result<std::set<EntityId>> orderedOwners(Level& level, const Selection& selection) {
    const Result<std::vector<BrushId>> brushes = selectedBrushes(level, selection);
    if (!brushes) {
        return fail(brushes.error());
    }
    std::map<EntityId, std::vector<BrushId>> byOwner;
    for (const BrushId id : *brushes) {
        byOwner[level.brushes.find(id)->owner].push_back(id);
    }
    std::set<EntityId> owners;
    for (const auto& [id, owned] : byOwner) {
        Entity owner = *level.entities.find(id);
        if (!isWorldPart(owner)) {
            return fail(fmt::format("a {} neither carves nor is carved; move its brushes to the world first",
                                    owner.classname()));
        }
        if (isDetail(owner) && !csgOrderOf(owner)) {
            owner.set("order", "0");
        }
        if (csgOrderOf(owner) && owned.size() == hierarchyOf(level).brushCount(id)) {
            changeEntity(level, id, [&](Entity& entity) { entity = owner; });
            owners.insert(id);
            continue;
        }
        const EntityId split = addToContainer(level, csgOrderOf(owner) ? owner : csgEntity(CsgOperation::Add, 0),
                                              containerOfOwner(level, id));
        setOwner(level, owned, split);
        owners.insert(split);
    }
    return owners;
}

double orderOfEntity(const Level& level, EntityId id) {
    return csgOrderOf(*level.entities.find(id)).value_or(0);
}

/// The ordered entities, with no id in the place of the plain brushes if there are any.
std::vector<EntityId> stepsInOrder(const Level& level) {
    const Hierarchy& hierarchy = hierarchyOf(level);
    std::vector<EntityId> steps = hierarchy.csgSequence();
    bool anyPlain = false;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        anyPlain = anyPlain || (hierarchy.brushCount(id) > 0 && !csgOrderOf(entity) && isWorldPart(entity));
    });
    if (anyPlain) {
        steps.insert(std::ranges::find_if(steps, [&](EntityId id) { return orderOfEntity(level, id) >= 0; }),
                     EntityId());
    }
    return steps;
}

/// Counts outwards from the plain brushes, and changes as few numbers as it can.
void renumberSteps(Level& level, const std::vector<EntityId>& steps, const std::set<EntityId>& moved) {
    const auto count = std::ssize(steps);
    const auto plain = std::ranges::find(steps, EntityId()) - steps.begin();
    for (const int way : {1, -1}) {
        double reached = 0;
        for (auto at = (plain < count ? plain : -1) + way; at >= 0 && at < count; at += way) {
            const double kept = moved.contains(steps[at]) ? 0 : std::floor(orderOfEntity(level, steps[at]) * way);
            reached = std::max(reached + 1, kept);
            changeEntity(level, steps[at], [&](Entity& entity) { entity.set("order", formatNumber(reached * way)); });
        }
    }
}

} // namespace

Entity csgEntity(CsgOperation operation, double order) {
    return {{{"classname", "csg_brush"},
             {"operation", operation == CsgOperation::Add ? "add" : "subtract"},
             {"order", formatNumber(order)}}};
}

bool isWorldPart(const Entity& owner) {
    return brushClassOf(owner).world;
}

bool hasSolidBackground(const Level& level) {
    const Entity* world = level.entities.find(hierarchyOf(level).world());
    return world != nullptr && equalsIgnoringCase(trimmed(world->get("_background")), "solid");
}

Result<Selection> addBrushes(Level& level, std::vector<Brush> brushes, CsgOperation operation, EntityId container) {
    return containerOrWorld(level, container).map([&](EntityId owner) {
        const Hierarchy& hierarchy = hierarchyOf(level);
        if (!brushes.empty() && (operation == CsgOperation::Subtract || hierarchy.hasSubtraction())) {
            owner = addToContainer(level, csgEntity(operation, hierarchy.lastCsgOrder() + 1), owner);
        }
        Selection added;
        for (Brush& brush : brushes) {
            added.brushes.insert(addBrushTo(level, std::move(brush), owner));
        }
        return added;
    });
}

Result<> setOperation(Level& level, const Selection& selection, CsgOperation operation) {
    Result<Selection> changing = objectsOf(level, selection);
    if (!changing || changing->brushes.empty()) {
        return fail(changing ? Diagnostic{.message = "select a brush first"} : changing.error());
    }
    const bool adds = operation == CsgOperation::Add;
    std::erase_if(changing->brushes, [&](BrushId id) {
        return isSubtractive(*level.entities.find(level.brushes.find(id)->owner)) != adds;
    });
    if (changing->brushes.empty()) {
        return {};
    }
    const Result<std::set<EntityId>> owners = orderedOwners(level, {.brushes = changing->brushes});
    if (!owners) {
        return fail(owners.error());
    }
    for (const EntityId id : *owners) {
        const double last = hierarchyOf(level).lastCsgOrder();
        changeEntity(level, id, [&](Entity& entity) {
            const double order = csgOrderOf(entity).value_or(0);
            for (const Property& property : csgEntity(operation, order == 0 && !adds ? last + 1 : order).properties) {
                entity.set(property.key, property.value);
            }
        });
    }
    for (const EntityId id : *owners) {
        const bool bare = std::ranges::all_of(level.entities.find(id)->properties, [](const Property& property) {
            return !property.key.starts_with('_') || property.key.starts_with("_tb_");
        });
        if (bare && !hierarchyOf(level).hasSubtraction() && hierarchyOf(level).containerOf(id)) {
            setOwner(level, hierarchyOf(level).brushesOf(id), hierarchyOf(level).containerOf(id));
        }
    }
    return {};
}

Result<> reorderSelection(Level& level, const Selection& selection, Reorder move) {
    return orderedOwners(level, selection).map([&](const std::set<EntityId>& moved) {
        std::vector<EntityId> steps = stepsInOrder(level);
        const std::vector<EntityId> before = steps;
        const auto isMoved = [&](EntityId id) { return moved.contains(id); };
        const bool forwards = move == Reorder::Later || move == Reorder::Last;
        if (forwards) {
            std::ranges::reverse(steps);
        }
        if (move == Reorder::First || move == Reorder::Last) {
            std::ranges::stable_partition(steps, isMoved);
        } else {
            for (std::size_t at = 1; at < steps.size(); ++at) {
                if (isMoved(steps[at]) && !isMoved(steps[at - 1])) {
                    std::swap(steps[at], steps[at - 1]);
                }
            }
        }
        if (forwards) {
            std::ranges::reverse(steps);
        }
        if (steps != before) {
            renumberSteps(level, steps, moved);
        }
    });
}

Result<> reorderBefore(Level& level, const Selection& selection, EntityId other) {
    return orderedOwners(level, selection).and_then([&](const std::set<EntityId>& moved) -> Result<> {
        const std::vector<EntityId> before = stepsInOrder(level);
        std::vector<EntityId> steps;
        std::vector<EntityId> moving;
        for (const EntityId id : before) {
            (moved.contains(id) ? moving : steps).push_back(id);
        }
        const auto at = std::ranges::find(steps, other == hierarchyOf(level).world() ? EntityId() : other);
        if (at == steps.end()) {
            return fail("choose an unselected brush that has a place in the order");
        }
        steps.insert(at, moving.begin(), moving.end());
        if (steps != before) {
            renumberSteps(level, steps, moved);
        }
        return {};
    });
}

} // namespace trichord
