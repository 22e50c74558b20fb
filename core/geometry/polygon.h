#pragma once

#include "core/base/arena.h"
#include "core/base/hash.h"
#include "core/geometry/plane.h"
#include "core/geometry/tolerance.h"

namespace trichord {

/// A convex polygon, counter-clockwise from the front. It borrows its corners, usually from an arena.
using Polygon = std::span<const Vec3>;

enum class PlaneSide : std::uint8_t { On = 0, Front = 1, Back = 2, Across = 3 };

[[nodiscard]] inline PlaneSide sideOf(std::span<const Vec3> points, const Plane& plane,
                                      double margin = tolerance::kOnPlane) {
    double low = 0;
    double high = 0;
    for (const Vec3& point : points) {
        const double height = plane.height(point);
        low = std::min(low, height);
        high = std::max(high, height);
    }
    return static_cast<PlaneSide>((high > margin ? 1 : 0) | (low < -margin ? 2 : 0));
}

struct PolygonHalves {
    Polygon front;
    Polygon back;
};

/// For a polygon that lies `Across` the plane.
[[nodiscard]] PolygonHalves splitPolygon(Polygon polygon, const Plane& plane, Arena& arena);

[[nodiscard]] inline std::uint64_t hashVector(std::uint64_t hash, const Vec3& vector) {
    return hashNumber(hashNumber(hashNumber(hash, vector.x), vector.y), vector.z);
}
[[nodiscard]] std::uint64_t hashOf(Polygon polygon);

[[nodiscard]] double areaOf(Polygon polygon);
/// The mean of the corners, which is strictly inside.
[[nodiscard]] Vec3 centreOf(Polygon polygon);
/// Twice the area over the perimeter: for a sliver, its width.
[[nodiscard]] double widthOf(Polygon polygon);

} // namespace trichord
