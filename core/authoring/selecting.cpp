#include "core/authoring/selecting.h"

#include "core/authoring/brush_shape.h"
#include "core/base/text.h"
#include "core/geometry/polytope.h"

#include <algorithm>

namespace trichord {
namespace {

std::vector<Plane> planesOfBrush(const Brush& brush) {
    std::vector<Plane> planes;
    for (const BrushFace& face : brush.faces) {
        if (const auto plane = planeThrough(face.points[0], face.points[1], face.points[2])) {
            planes.push_back(*plane);
        }
    }
    return planes;
}

bool boxReaches(const Box& box, std::span<const Plane> region) {
    return std::ranges::all_of(region, [&](const Plane& plane) {
        return plane.height(box.centre()) - glm::dot(glm::abs(plane.normal), box.size()) / 2 <= tolerance::kOnEdge;
    });
}

bool meetsRegion(const PickIndex& index, const ObjectRef& object, std::span<const Plane> region, Enclosure enclosure) {
    Arena& arena = Arena::scratch();
    const Arena::Scope scratch(arena);
    const Brush* brush = index.level().brushes.find(object.brush);
    Polytope shape = brush != nullptr ? Polytope::enclosedBy(planesOfBrush(*brush), arena)
                                      : Polytope(index.boundsOfObject(object), arena);
    for (Plane plane : region) {
        plane.distance += tolerance::kOnEdge;
        if (enclosure == Enclosure::Inside && shape.sideOf(plane) != PlaneSide::Back) {
            return false;
        }
        shape = shape.behind(plane, Polytope::kUnlabelled, arena);
    }
    return !shape.empty();
}

void gatherInRegion(const PickIndex& index, const EditScope& scope, std::span<const Plane> region, const Box& bounds,
                    Enclosure enclosure, Selection& found) {
    const auto mayMeet = [&](const Box& box) {
        return (bounds.empty() || box.overlaps(bounds)) && boxReaches(box, region);
    };
    for (const ObjectRef& object : index.search(mayMeet)) {
        if (scope.reaches(index.level(), object) && meetsRegion(index, object, region, enclosure)) {
            addToSelection(found, object);
        }
    }
}

Selection asSelectable(const Level& level, const EditScope& scope, const Selection& found, Enclosure enclosure) {
    Selection result;
    for (const BrushId id : found.brushes) {
        addToSelection(result, scope.selectable(level, {.brush = id}));
    }
    for (const EntityId id : found.entities) {
        addToSelection(result, scope.selectable(level, {id}));
    }
    if (enclosure == Enclosure::Inside) {
        std::erase_if(result.entities, [&](EntityId id) {
            const Selection held = withContents(level, {.entities = {id}});
            return !std::ranges::all_of(held.brushes, [&](BrushId brush) { return found.brushes.contains(brush); }) ||
                   std::ranges::any_of(held.entities, [&](EntityId member) {
                       return isPointEntity(level, member) && !found.entities.contains(member);
                   });
        });
    }
    return result;
}

std::vector<ObjectHit> reachableHits(const PickIndex& index, const EditScope& scope, const PointerRay& ray) {
    std::vector<ObjectHit> hits = index.hitsAlong(ray, scope);
    std::erase_if(hits, [&](const ObjectHit& hit) { return scope.locks(index.level(), hit.object); });
    return hits;
}

} // namespace

std::optional<ObjectHit> pickNearest(const PickIndex& index, const EditScope& scope, const PointerRay& ray) {
    // Near things first, so that a click does not pay for all that lies behind them.
    for (const double reach : {128.0, 512.0, 2048.0, 8192.0, std::numeric_limits<double>::infinity()}) {
        for (const ObjectHit& hit : index.hitsAlong(ray, scope, reach)) {
            if (hit.drawn && !scope.locks(index.level(), hit.object)) {
                return hit;
            }
        }
    }
    return std::nullopt;
}

std::optional<ObjectHit> pickSmallest(const PickIndex& index, const EditScope& scope, const PointerRay& ray) {
    const std::vector<ObjectHit> hits = reachableHits(index, scope, ray);
    const auto found = std::ranges::min_element(hits, {}, [&](const ObjectHit& hit) {
        const Vec3 size = index.boundsOfObject(hit.object).size();
        return glm::dot(glm::abs(ray.direction), Vec3(size.y * size.z, size.z * size.x, size.x * size.y));
    });
    return found != hits.end() ? std::optional(*found) : std::nullopt;
}

std::vector<ObjectRef> objectsAlong(const PickIndex& index, const EditScope& scope, const PointerRay& ray) {
    std::vector<ObjectRef> objects;
    for (const ObjectHit& hit : reachableHits(index, scope, ray)) {
        if (const ObjectRef object = scope.selectable(index.level(), hit.object);
            std::ranges::count(objects, object) == 0) {
            objects.push_back(object);
        }
    }
    return objects;
}

Selection drillSelection(const PickIndex& index, const EditScope& scope, const PointerRay& ray, Selection selection,
                         int steps) {
    const std::vector<ObjectRef> objects = objectsAlong(index, scope, ray);
    const auto count = std::ssize(objects);
    const auto current =
        std::ranges::find_if(objects, [&](const ObjectRef& each) { return isSelected(selection, each); });
    if (current != objects.end()) {
        toggleSelected(selection, *current);
        addToSelection(selection, objects[((current - objects.begin() + steps) % count + count) % count]);
    } else if (count > 0) {
        selection = {};
        addToSelection(selection, objects.front());
    }
    return selection;
}

std::vector<Plane> marqueeOfBox(const Vec3& corner, const Vec3& opposite, int axis) {
    std::vector<Plane> region;
    std::ranges::copy_if(planesOfBox({glm::min(corner, opposite), glm::max(corner, opposite)}),
                         std::back_inserter(region), [&](const Plane& plane) { return axisOf(plane) != axis; });
    return region;
}

std::vector<Plane> marqueeOfRays(const std::array<PointerRay, 4>& corners) {
    constexpr double kAhead = 1024;
    const Vec3 inside = (corners[0].at(kAhead) + corners[2].at(kAhead)) / 2.0;
    const Vec3 back = -glm::normalize(corners[0].direction + corners[2].direction);
    std::vector<Plane> region{{back, glm::dot(back, corners[0].origin)}};
    for (std::size_t side = 0; side < 4; ++side) {
        const auto plane =
            planeThrough(corners[side].origin, corners[side].at(kAhead), corners[(side + 1) % 4].at(kAhead));
        if (!plane) {
            // A rectangle with no area holds nothing.
            return {axialPlane(2, 1, -2 * tolerance::kWorldLimit)};
        }
        region.push_back(plane->height(inside) > 0 ? plane->flipped() : *plane);
    }
    return region;
}

Selection selectInRegion(const PickIndex& index, const EditScope& scope, std::span<const Plane> region,
                         Enclosure enclosure) {
    Selection found;
    gatherInRegion(index, scope, region, {}, enclosure, found);
    return asSelectable(index.level(), scope, found, enclosure);
}

Selection selectByBrushes(const PickIndex& index, const EditScope& scope, const Selection& selection,
                          Enclosure enclosure) {
    const Level& level = index.level();
    const Selection own = withContents(level, selection);
    Selection found;
    for (const BrushId id : own.brushes) {
        if (const Box bounds = index.boundsOfObject({.brush = id}); !bounds.empty()) {
            gatherInRegion(index, scope, planesOfBrush(*level.brushes.find(id)), bounds.grown(tolerance::kOnEdge),
                           enclosure, found);
        }
    }
    std::erase_if(found.brushes, [&](BrushId id) { return own.brushes.contains(id); });
    std::erase_if(found.entities, [&](EntityId id) { return own.entities.contains(id); });
    return asSelectable(level, scope, found, enclosure);
}

Selection selectAll(const Level& level, const EditScope& scope) {
    return invertSelection(level, scope, {});
}

Selection invertSelection(const Level& level, const EditScope& scope, const Selection& selection) {
    const Selection own = withContents(level, selection);
    Selection others;
    forEachObject(level, [&](const ObjectRef& object) {
        if (!isSelected(own, object) && scope.reaches(level, object)) {
            addToSelection(others, scope.selectable(level, object));
        }
    });
    return others;
}

Selection selectSiblings(const Level& level, const EditScope& scope, Selection selection) {
    selection.prune(level);
    std::set<EntityId> owners;
    for (const BrushId id : selection.brushes) {
        owners.insert(level.brushes.find(id)->owner);
    }
    for (const EntityId owner : owners) {
        for (const BrushId id : hierarchyOf(level).brushesOf(owner)) {
            if (scope.reaches(level, {.brush = id})) {
                selection.brushes.insert(id);
            }
        }
    }
    return selection;
}

Selection selectByClass(const Level& level, const EditScope& scope, std::string_view classname) {
    Selection found;
    forEachObject(level, [&](const ObjectRef& object) {
        const EntityId id = object.brush ? level.brushes.find(object.brush)->owner : object.entity;
        const Entity* entity = level.entities.find(id);
        if (entity != nullptr && equalsIgnoringCase(entity->classname(), classname) && scope.reaches(level, object)) {
            addToSelection(found, isContainer(*entity) ? object : ObjectRef{id});
        }
    });
    return found;
}

Selection selectFacesByTexture(const Level& level, const EditScope& scope, std::string_view texture) {
    Selection found;
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        for (std::size_t face = 0; face < brush.faces.size(); ++face) {
            if (equalsIgnoringCase(brush.faces[face].texture, texture) && scope.reaches(level, {.brush = id})) {
                found.faces.insert({id, face});
            }
        }
    });
    return found;
}

Selection selectBrushesByTexture(const Level& level, const EditScope& scope, std::string_view texture) {
    Selection found;
    for (const FaceRef& face : selectFacesByTexture(level, scope, texture).faces) {
        found.brushes.insert(face.brush);
    }
    return found;
}

} // namespace trichord
