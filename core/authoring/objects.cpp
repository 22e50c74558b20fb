#include "core/authoring/objects.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/texture_lock.h"
#include "core/model/entity_classes.h"

namespace trichord {

Result<Selection> objectsOf(const Level& level, const Selection& selection) {
    Selection objects = selection;
    objects.prune(level);
    if (objects != selection) {
        return fail(kObjectGone);
    }
    objects = withContents(level, std::move(objects));
    objects.faces.clear();
    std::map<EntityId, std::size_t> counts;
    for (const BrushId id : objects.brushes) {
        ++counts[level.brushes.find(id)->owner];
    }
    for (const auto& [id, count] : counts) {
        const Entity* owner = level.entities.find(id);
        if (owner != nullptr && !isContainer(*owner) && count == hierarchyOf(level).brushCount(id)) {
            objects.entities.insert(id);
        }
    }
    return objects;
}

Result<std::vector<BrushId>> selectedBrushes(const Level& level, const Selection& selection, std::size_t least) {
    return objectsOf(level, selection).and_then([&](const Selection& objects) -> Result<std::vector<BrushId>> {
        if (objects.brushes.size() < least) {
            return fail(least == 1 ? "select a brush first" : "select at least " + std::to_string(least) + " brushes");
        }
        return std::vector(objects.brushes.begin(), objects.brushes.end());
    });
}

std::set<FaceRef> selectedFaces(const Level& level, const Selection& selection) {
    Selection all = withContents(level, selection);
    all.prune(level);
    for (const BrushId id : all.brushes) {
        for (std::size_t face = 0; face < level.brushes.find(id)->faces.size(); ++face) {
            all.faces.insert({id, face});
        }
    }
    return std::move(all.faces);
}

bool isPointEntity(const Level& level, EntityId id) {
    const Entity* entity = level.entities.find(id);
    return entity != nullptr && !isContainer(*entity) && hierarchyOf(level).brushCount(id) == 0;
}

Box pointEntityBounds(const Entity& entity) {
    const EntityClass* known = findEntityClass(entity.classname());
    const Box box = known != nullptr && !known->bounds.empty() ? known->bounds : Box{Vec3(-8), Vec3(8)};
    const Vec3 origin = entity.vector("origin").value_or(Vec3(0));
    return {origin + box.min, origin + box.max};
}

Box selectionBounds(const Level& level, const Selection& selection) {
    Selection all = withContents(level, selection);
    all.prune(level);
    Box bounds;
    for (const BrushId id : all.brushes) {
        bounds.add(shapeOf(*level.brushes.find(id)).bounds);
    }
    for (const EntityId id : all.entities) {
        if (isPointEntity(level, id)) {
            bounds.add(pointEntityBounds(*level.entities.find(id)));
        }
    }
    for (const FaceRef& ref : all.faces) {
        bounds.add(boundsOf(shapeOf(*level.brushes.find(ref.brush)).polygons[ref.face]));
    }
    return bounds;
}

void eraseObjects(Level& level, const Selection& objects) {
    std::set<EntityId> holders;
    for (const EntityId id : objects.entities) {
        holders.insert(hierarchyOf(level).containerOf(id));
    }
    for (const BrushId id : objects.brushes) {
        holders.insert(level.brushes.find(id)->owner);
        level.brushes.erase(id);
    }
    for (const EntityId id : objects.entities) {
        level.entities.erase(id);
    }
    eraseEmptied(level, holders);
}

void eraseEmptied(Level& level, const std::set<EntityId>& holders) {
    for (const EntityId holder : holders) {
        for (const EntityId id : hierarchyOf(level).chainOf(holder)) {
            const Hierarchy& hierarchy = hierarchyOf(level);
            if (id == hierarchy.world() || isLayer(*level.entities.find(id)) || hierarchy.brushCount(id) > 0 ||
                !hierarchy.membersOf(id).empty()) {
                break;
            }
            level.entities.erase(id);
        }
    }
}

Result<EntityId> containerOrWorld(Level& level, EntityId container) {
    if (!container) {
        const EntityId world = hierarchyOf(level).world();
        return world ? world : level.add(Entity{{{"classname", "worldspawn"}}});
    }
    const Entity* entity = level.entities.find(container);
    if (entity == nullptr || !isContainer(*entity)) {
        return fail("the level no longer has that layer or group");
    }
    return container;
}

EntityId containerOfOwner(const Level& level, EntityId owner) {
    const Entity* entity = level.entities.find(owner);
    return entity != nullptr && isContainer(*entity) ? owner : hierarchyOf(level).containerOf(owner);
}

void setContainerKeys(const Level& level, Entity& entity, EntityId container) {
    const Entity* holder = level.entities.find(container);
    for (const std::string_view key : {"_tb_group", "_tb_layer"}) {
        if (holder != nullptr && holder->get("_tb_type") == key) {
            entity.set(key, holder->get("_tb_id"));
        } else {
            entity.erase(key);
        }
    }
}

EntityId addToContainer(Level& level, Entity entity, EntityId container) {
    entity.source = {};
    setContainerKeys(level, entity, container);
    return level.add(std::move(entity));
}

BrushId addBrushTo(Level& level, Brush brush, EntityId owner) {
    const bool valve = hierarchyOf(level).usesValveFaces();
    for (BrushFace& face : brush.faces) {
        setFaceFormat(face, valve);
    }
    return level.add(Brush{owner, std::move(brush.faces)});
}

void replaceFaces(Level& level, BrushId id, std::vector<BrushFace> faces) {
    const Brush& old = *level.brushes.find(id);
    if (faces == old.faces) {
        return;
    }
    // The writer would do this to a changed brush in a file that mixes formats.
    if (hierarchyOf(level).usesValveFaces()) {
        for (BrushFace& face : faces) {
            setFaceFormat(face, true);
        }
    }
    // History keeps it.
    faces.shrink_to_fit();
    level.brushes.set(id, {old.owner, std::move(faces), old.source});
}

void setOwner(Level& level, const std::vector<BrushId>& brushes, EntityId owner) {
    std::set<EntityId> left;
    for (const BrushId id : brushes) {
        if (Brush brush = *level.brushes.find(id); brush.owner != owner) {
            left.insert(std::exchange(brush.owner, owner));
            level.brushes.set(id, std::move(brush));
        }
    }
    eraseEmptied(level, left);
}

void changeEntity(Level& level, EntityId id, FunctionRef<void(Entity&)> change) {
    Entity entity = *level.entities.find(id);
    change(entity);
    if (entity.properties != level.entities.find(id)->properties) {
        level.entities.set(id, std::move(entity));
    }
}

tl::unexpected<Diagnostic> failAt(const Level& level, BrushId id, Diagnostic error) {
    error.place = {level.file, level.brushes.find(id)->source.line};
    error.brush = id.value;
    return fail(std::move(error));
}

} // namespace trichord
