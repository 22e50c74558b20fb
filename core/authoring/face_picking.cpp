#include "core/authoring/face_picking.h"

#include "core/authoring/brush_shape.h"
#include "core/geometry/polygon.h"

#include <cmath>
#include <tuple>

namespace trichord {
namespace {

/// Faces that lean by up to 10° from the line of sight still look like a line.
constexpr double kMostLeanSine = 0.174;

double missOfOutline(const PointerRay& ray, std::span<const Vec3> polygon) {
    double miss = std::numeric_limits<double>::infinity();
    for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
        miss = std::min(miss, missOfSegment(ray, polygon[corner], polygon[(corner + 1) % polygon.size()]));
    }
    return miss;
}

/// Whether one of the faces that are not `unseen` has the edge too.
bool bordersSeenFace(const BrushShape& shape, const std::vector<bool>& unseen, const Vec3& from, const Vec3& to) {
    for (std::size_t face = 0; face < shape.polygons.size(); ++face) {
        const auto has = [&](const Vec3& point) {
            return std::ranges::any_of(shape.polygons[face], [&](const Vec3& each) { return sameCorner(each, point); });
        };
        if (!unseen[face] && has(from) && has(to)) {
            return true;
        }
    }
    return false;
}

} // namespace

std::optional<ObjectHit> faceUnder(const PickIndex& index, const EditScope& scope, const PointerRay& ray,
                                   const std::set<BrushId>& preferred) {
    for (const double reach : {512.0, 4096.0, std::numeric_limits<double>::infinity()}) {
        for (const ObjectHit& hit : index.hitsAlong(ray, scope, reach)) {
            if (hit.object.brush && (hit.drawn || preferred.contains(hit.object.brush))) {
                return hit;
            }
        }
    }
    return std::nullopt;
}

std::optional<ObjectHit> faceEdgeOn(const PickIndex& index, const EditScope& scope, const PointerRay& ray,
                                    double radius, const std::set<BrushId>& preferred) {
    const auto nearRay = [&](const Box& box) { return spanThrough(ray, planesOfBox(box.grown(radius))).has_value(); };
    std::optional<ObjectHit> best;
    std::tuple<bool, double, double> bestRank;
    for (const ObjectRef& object : index.search(nearRay)) {
        const Brush* brush = index.level().brushes.find(object.brush);
        if (brush == nullptr || !scope.reaches(index.level(), object)) {
            continue;
        }
        const BrushShape shape = shapeOf(*brush);
        for (std::size_t face = 0; face < shape.polygons.size(); ++face) {
            const std::vector<Vec3>& polygon = shape.polygons[face];
            const Plane plane = planeOf(brush->faces[face]);
            const double miss = missOfOutline(ray, polygon);
            if (miss > radius || std::abs(glm::dot(plane.normal, ray.direction)) > kMostLeanSine) {
                continue;
            }
            // Rounded, so that faces in one plane tie.
            const std::tuple rank(!preferred.contains(object.brush), std::round(miss / radius * 64), -areaOf(polygon));
            if (!best || rank < bestRank) {
                const double distance = glm::dot(centreOf(polygon) - ray.origin, ray.direction);
                const Vec3 point = ray.at(distance);
                best = {object, face, distance, point - plane.normal * plane.height(point), plane.normal};
                bestRank = rank;
            }
        }
    }
    return best;
}

std::optional<ObjectHit> faceBehindOutline(const PickIndex& index, const std::set<BrushId>& brushes,
                                           const PointerRay& ray, FunctionRef<double(const Vec3&)> radiusAt) {
    std::optional<ObjectHit> best;
    double leastMiss = 1;
    for (const BrushId id : brushes) {
        const Box box = index.boundsOfObject({.brush = id});
        const Vec3 farthest = glm::mix(box.min, box.max, glm::greaterThan(ray.direction, Vec3(0)));
        if (box.empty() || !spanThrough(ray, planesOfBox(box.grown(radiusAt(farthest))))) {
            continue;
        }
        const Brush& brush = *index.level().brushes.find(id);
        const BrushShape shape = shapeOf(brush);
        // One sees a room's far walls, and a block's near ones.
        const bool room = isSubtractive(*index.level().entities.find(brush.owner));
        std::vector<bool> unseen;
        std::ranges::transform(brush.faces, std::back_inserter(unseen),
                               [&](const BrushFace& face) { return (planeOf(face).height(ray.origin) > 0) == room; });
        for (std::size_t face = 0; face < shape.polygons.size(); ++face) {
            const std::vector<Vec3>& polygon = shape.polygons[face];
            for (std::size_t corner = 0; unseen[face] && corner < polygon.size(); ++corner) {
                const Vec3& from = polygon[corner];
                const Vec3& to = polygon[(corner + 1) % polygon.size()];
                const Vec3 way = glm::normalize(to - from);
                const Vec3 point =
                    from + way * std::clamp(positionOnAxis(ray, from, way).value_or(0), 0.0, glm::distance(from, to));
                const double miss = missOfPoint(ray, point) / radiusAt(point);
                if (miss < leastMiss && bordersSeenFace(shape, unseen, from, to)) {
                    leastMiss = miss;
                    best = {{.brush = id},
                            face,
                            glm::distance(ray.origin, point),
                            point,
                            planeOf(brush.faces[face]).normal};
                }
            }
        }
    }
    return best;
}

} // namespace trichord
