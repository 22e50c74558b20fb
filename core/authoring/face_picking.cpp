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

} // namespace trichord
