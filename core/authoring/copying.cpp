#include "core/authoring/copying.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/csg_order.h"
#include "core/authoring/linked_groups.h"
#include "core/authoring/snapping.h"
#include "core/authoring/transform.h"
#include "core/base/text.h"

#include <algorithm>

namespace trichord {
namespace {

/// What is to be copied, gathered first so that the source and the target may be one level.
struct CopyList {
    Level source;
    Selection objects;
    /// Each entity's container in the source.
    std::map<EntityId, EntityId> containers;

    CopyList(const Level& level, Selection all) : source(level), objects(std::move(all)) {
        for (const BrushId id : objects.brushes) {
            if (const EntityId owner = level.brushes.find(id)->owner; !isContainer(*level.entities.find(owner))) {
                objects.entities.insert(owner);
            }
        }
        std::erase_if(objects.entities, [&](EntityId id) {
            return isContainer(*level.entities.find(id)) && !isGroup(*level.entities.find(id));
        });
        for (const EntityId id : objects.entities) {
            containers[id] = hierarchyOf(level).containerOf(id);
        }
    }
};

/// `root` takes the outermost copies; with no id they stay in their originals' containers. Returns those copies.
Selection copyObjects(Level& level, const CopyList& list, EntityId root, bool keepLinks) {
    std::map<EntityId, EntityId> copies;
    std::map<std::string, std::string> links;
    for (const EntityId id : list.objects.entities) {
        Entity entity{list.source.entities.find(id)->properties};
        setContainerKeys(level, entity, {});
        if (isGroup(entity)) {
            entity.set("_tb_id", hierarchyOf(level).freeContainerId());
        }
        if (const std::string link(entity.get(kGroupLink)); !link.empty() && !keepLinks) {
            entity.set(kGroupLink, links.try_emplace(link, newGroupLink(level, link)).first->second);
        }
        copies[id] = level.add(std::move(entity));
    }
    const auto homeOf = [&](EntityId holder) {
        return copies.contains(holder) ? copies[holder] : (root ? root : holder);
    };
    Selection outermost;
    for (const auto& [id, container] : list.containers) {
        changeEntity(level, copies[id],
                     [&, home = homeOf(container)](Entity& copy) { setContainerKeys(level, copy, home); });
        if (!copies.contains(container)) {
            outermost.entities.insert(copies[id]);
        }
    }
    for (const BrushId id : list.objects.brushes) {
        const Brush& brush = *list.source.brushes.find(id);
        const EntityId owner = homeOf(brush.owner);
        const BrushId copy = addBrushTo(level, brush, owner);
        // As a click would select it.
        const bool inCopiedGroup = copies.contains(brush.owner) && (isGroup(*level.entities.find(owner)) ||
                                                                    copies.contains(list.containers.at(brush.owner)));
        if (!inCopiedGroup) {
            outermost.brushes.insert(copy);
            outermost.entities.erase(owner);
        }
    }
    return outermost;
}

bool refersToTarget(const Property& property) {
    return property.key != "targetname" && property.key.find("target") != std::string::npos;
}

/// Renames the targetnames of `copies` that some other entity has. With `onlyReferred`, a copy must refer to them too.
void makeTargetsUnique(Level& level, const std::set<EntityId>& copies, bool onlyReferred) {
    std::set<std::string> names;
    std::set<std::string> referred;
    for (const EntityId id : copies) {
        for (const Property& property : level.entities.find(id)->properties) {
            if (!property.value.empty() && (property.key == "targetname" || refersToTarget(property))) {
                (refersToTarget(property) ? referred : names).insert(property.value);
            }
        }
    }
    std::erase_if(names, [&](const std::string& name) { return onlyReferred && !referred.contains(name); });
    if (names.empty()) {
        return;
    }
    std::set<std::string> taken;
    std::map<std::string, std::string> renamed;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        for (const Property& property : entity.properties) {
            if (property.key == "targetname" || refersToTarget(property)) {
                taken.insert(property.value);
            }
            if (property.key == "targetname" && !copies.contains(id) && names.contains(property.value)) {
                renamed[property.value];
            }
        }
    });
    for (auto& [name, fresh] : renamed) {
        const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
        for (int number = 2; fresh.empty() || !taken.insert(fresh).second; ++number) {
            fresh = stem + std::to_string(number);
        }
    }
    for (const EntityId id : copies) {
        changeEntity(level, id, [&](Entity& entity) {
            for (Property& property : entity.properties) {
                if ((property.key == "targetname" || refersToTarget(property)) && renamed.contains(property.value)) {
                    property.value = renamed[property.value];
                }
            }
        });
    }
}

/// Puts what was pasted after everything that subtracts, keeping its own order.
void orderAfter(Level& level, const Selection& pasted, double last) {
    double lowest = 0;
    for (const EntityId id : pasted.entities) {
        lowest = std::min(lowest, csgOrderOf(*level.entities.find(id)).value_or(0));
    }
    const double shift = last + 1 - lowest;
    for (const EntityId id : pasted.entities) {
        changeEntity(level, id, [&](Entity& entity) {
            if (isCsgEntity(entity) || isDetail(entity)) {
                entity.set("order", formatNumber(csgOrderOf(entity).value_or(0) + shift));
            }
        });
    }
    std::map<EntityId, std::vector<BrushId>> plain;
    for (const BrushId id : pasted.brushes) {
        const EntityId owner = level.brushes.find(id)->owner;
        if (isWorldPart(*level.entities.find(owner)) && !csgOrderOf(*level.entities.find(owner))) {
            plain[owner].push_back(id);
        }
    }
    for (const auto& [owner, brushes] : plain) {
        setOwner(level, brushes,
                 addToContainer(level, csgEntity(CsgOperation::Add, shift), containerOfOwner(level, owner)));
    }
}

Result<Selection> objectsToCopy(const Level& level, const Selection& selection) {
    return objectsOf(level, selection).and_then([](const Selection& objects) {
        return objects.empty() ? Result<Selection>(fail("select something first")) : objects;
    });
}

} // namespace

Result<Selection> duplicateSelection(Level& level, const Selection& selection) {
    return objectsToCopy(level, selection).map([&](const Selection& objects) {
        Selection copies = copyObjects(level, {level, objects}, {}, false);
        makeTargetsUnique(level, objectsOf(level, copies)->entities, true);
        return copies;
    });
}

Result<Selection> duplicateLinked(Level& level, const Selection& selection) {
    const auto isAGroup = [&](EntityId id) { return isGroup(*level.entities.find(id)); };
    return objectsToCopy(level, selection).and_then([&](const Selection& objects) -> Result<Selection> {
        if (std::ranges::none_of(objects.entities, isAGroup)) {
            return fail("only groups can be linked; group the selection first");
        }
        for (const EntityId id : objects.entities) {
            if (isAGroup(id) && level.entities.find(id)->get(kGroupLink).empty()) {
                changeEntity(level, id, [&](Entity& group) { group.set(kGroupLink, newGroupLink(level, "")); });
            }
        }
        return copyObjects(level, {level, objects}, {}, true);
    });
}

Result<Level> extractSelection(const Level& level, const Selection& selection) {
    return objectsToCopy(level, selection).map([&](const Selection& objects) {
        Entity world{{{"classname", "worldspawn"}}};
        if (hierarchyOf(level).usesValveFaces()) {
            world.set("mapversion", "220");
        }
        const CopyList list(level, objects);
        Level extract;
        copyObjects(extract, list, extract.add(std::move(world)), true);
        return extract;
    });
}

Result<Selection> insertLevel(Level& level, const Level& source, EntityId container, Diagnostics& diagnostics) {
    Level usable = source;
    Selection invalid;
    source.brushes.forEach([&](BrushId id, const Brush& brush) {
        if (Result<Brush> tidy = tidyBrush(brush)) {
            usable.brushes.set(id, std::move(*tidy));
        } else {
            invalid.brushes.insert(id);
            diagnostics.push_back({Severity::Warning,
                                   "a brush was left out: its faces enclose no space; is one of them missing?",
                                   {source.file, brush.source.line}});
        }
    });
    eraseObjects(usable, invalid);
    Selection all;
    usable.entities.forEach([&](EntityId id, const Entity&) { all.entities.insert(id); });
    usable.brushes.forEach([&](BrushId id, const Brush&) { all.brushes.insert(id); });
    const CopyList list(usable, std::move(all));
    if (list.objects.empty()) {
        return fail("there is no brush or entity in it", {source.file});
    }
    return containerOrWorld(level, container).map([&](EntityId root) {
        const double last = hierarchyOf(level).lastCsgOrder();
        const bool ordered = hierarchyOf(level).hasSubtraction();
        Selection pasted = copyObjects(level, list, root, false);
        const Selection contents = *objectsOf(level, pasted);
        makeTargetsUnique(level, contents.entities, false);
        if (ordered) {
            orderAfter(level, contents, last);
        }
        return pasted;
    });
}

Result<> placeSelection(Level& level, const Selection& selection, const Vec3& point, const Vec3& normal, double grid) {
    const Box bounds = selectionBounds(level, selection);
    if (bounds.empty()) {
        return fail("there is nothing to place");
    }
    return transformSelection(level, selection, Affine::translation(offsetToPlace(bounds, point, normal, grid)))
        .map([](const TransformReport&) {});
}

Vec3 offsetToPlace(const Box& bounds, const Vec3& point, const Vec3& normal, double grid) {
    Vec3 offset = snapToGrid(point - bounds.centre(), grid);
    if (const int axis = dominantAxis(normal); normal[axis] != 0) {
        offset[axis] = denoised(point[axis] - (normal[axis] > 0 ? bounds.min : bounds.max)[axis]);
    }
    return offset;
}

} // namespace trichord
