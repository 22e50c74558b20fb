#include "core/authoring/drop_to_floor.h"

#include "core/authoring/brush_shape.h"
#include "core/authoring/transform.h"
#include "core/compile/material.h"
#include "core/geometry/polygon.h"
#include "core/terrain/terrain.h"

#include <algorithm>

namespace trichord {
namespace {

/// The part of a polygon that lies straight above or below a downward face.
Polygon partUnder(Polygon polygon, Polygon underside, Arena& arena) {
    for (std::size_t index = 0; index < underside.size() && !polygon.empty(); ++index) {
        const Vec3& corner = underside[index];
        const Vec3 out = glm::cross(Vec3(0, 0, 1), underside[(index + 1) % underside.size()] - corner);
        const Plane wall{glm::normalize(out), glm::dot(glm::normalize(out), corner)};
        const PlaneSide side = sideOf(polygon, wall);
        if (side != PlaneSide::Back) {
            polygon = side == PlaneSide::Across ? splitPolygon(polygon, wall, arena).back : Polygon();
        }
    }
    return polygon;
}

bool bearsWeight(const Level& level, const ObjectHit& hit) {
    const Brush* brush = level.brushes.find(hit.object.brush);
    if (brush == nullptr || !hit.drawn) {
        return false;
    }
    const Entity& owner = *level.entities.find(brush->owner);
    return !owner.classname().starts_with("trigger_") && materialOf(*brush, brushClassOf(owner)).clipHulls != 0;
}

/// Two convex faces first touch at a corner of their overlap as seen from above, so only those are tried.
double clearanceUnder(Polygon underside, const Plane& plane, const PickIndex& index, const EditScope& scope) {
    const Level& level = index.level();
    Box column = boundsOf(underside);
    column.min.z = -tolerance::kWorldLimit;
    double clearance = std::numeric_limits<double>::infinity();
    for (const ObjectRef& object : index.search([&](const Box& box) { return box.overlaps(column); })) {
        const Brush* brush = level.brushes.find(object.brush);
        if (brush == nullptr || scope.hides(level, object)) {
            continue;
        }
        for (const std::vector<Vec3>& polygon : shapeOf(*brush).polygons) {
            const Arena::Scope scratch(Arena::scratch());
            const Polygon part = partUnder(polygon, underside, Arena::scratch());
            for (const Vec3& corner : part) {
                // Just inside, so that a wall beside the corner is not taken for a floor.
                Vec3 start = corner + (centreOf(part) - corner) * 1e-9;
                start.z -= plane.height(start) / plane.normal.z - tolerance::kHairlineGap;
                const std::vector<ObjectHit> hits = index.hitsAlong({start, {0, 0, -1}}, scope);
                const auto floor = std::ranges::find_if(hits, [&](const auto& hit) { return bearsWeight(level, hit); });
                if (floor != hits.end()) {
                    clearance = std::min(clearance, floor->distance - tolerance::kHairlineGap);
                }
            }
        }
    }
    return clearance;
}

/// Of its corners and its middle. Terrain does not hold up a face that lies wholly under it.
double clearanceOver(const Terrain& terrain, Polygon underside) {
    const auto heightOf = [&](const Vec3& point) { return point.z - terrain.heightAt(point); };
    double least = heightOf(centreOf(underside));
    double most = least;
    for (const Vec3& corner : underside) {
        least = std::min(least, heightOf(corner));
        most = std::max(most, heightOf(corner));
    }
    return most < -tolerance::kHairlineGap ? std::numeric_limits<double>::infinity() : std::max(least, 0.0);
}

} // namespace

Result<> dropToFloor(Level& level, const Selection& selection, const PickIndex& index, const EditScope& scope,
                     const Terrain* terrain) {
    const Result<Selection> objects = objectsOf(level, selection);
    if (!objects) {
        return fail(objects.error());
    }
    std::vector<Brush> bodies;
    for (const BrushId id : objects->brushes) {
        bodies.push_back(*level.brushes.find(id));
    }
    for (const EntityId id : objects->entities) {
        if (const Box box = index.boundsOfObject({id}); !box.empty()) {
            bodies.push_back(boxBrush({}, box, ""));
        }
    }
    EditScope without = scope;
    without.hide(*objects);
    double drop = std::numeric_limits<double>::infinity();
    for (const Brush& body : bodies) {
        const BrushShape shape = shapeOf(body);
        for (std::size_t face = 0; face < body.faces.size(); ++face) {
            if (const Plane plane = planeOf(body.faces[face]);
                plane.normal.z < -0.01 && !shape.polygons[face].empty()) {
                drop = std::min(drop, clearanceUnder(shape.polygons[face], plane, index, without));
                if (terrain != nullptr) {
                    drop = std::min(drop, clearanceOver(*terrain, shape.polygons[face]));
                }
            }
        }
    }
    if (drop > 2 * tolerance::kWorldLimit) {
        return fail("there is no floor under the selection");
    }
    const Vec3 offset{0, 0, -snapToGrid(drop, 1.0 / 1024)};
    return transformSelection(level, selection, Affine::translation(offset)).map([](const TransformReport&) {});
}

} // namespace trichord
