#include "core/geometry/polygon.h"

#include <array>

namespace trichord {

PolygonHalves splitPolygon(Polygon polygon, const Plane& plane, Arena& arena) {
    using tolerance::kOnPlane;
    // Count first: rounding can make a sliver cross the plane more than twice.
    std::size_t frontSize = 0;
    std::size_t backSize = 0;
    const double lastHeight = plane.height(polygon.back());
    double before = lastHeight;
    for (const Vec3& corner : polygon) {
        const double height = plane.height(corner);
        const bool crosses = std::min(before, height) < -kOnPlane && std::max(before, height) > kOnPlane;
        frontSize += (crosses ? 1 : 0) + (height >= -kOnPlane ? 1 : 0);
        backSize += (crosses ? 1 : 0) + (height <= kOnPlane ? 1 : 0);
        before = height;
    }

    const std::span<Vec3> corners = arena.allocate<Vec3>(frontSize + backSize);
    Vec3* front = corners.data();
    Vec3* back = front + frontSize;
    const Vec3* previous = &polygon.back();
    before = lastHeight;
    for (const Vec3& corner : polygon) {
        const double height = plane.height(corner);
        // Always from front to back, so that two polygons that share the edge get the same point.
        if (before > kOnPlane && height < -kOnPlane) {
            *front++ = *back++ = crossing(plane, *previous, before, corner, height);
        } else if (before < -kOnPlane && height > kOnPlane) {
            *front++ = *back++ = crossing(plane, corner, height, *previous, before);
        }
        if (height >= -kOnPlane) {
            *front++ = corner;
        }
        if (height <= kOnPlane) {
            *back++ = corner;
        }
        previous = &corner;
        before = height;
    }
    return {corners.first(frontSize), corners.last(backSize)};
}

std::uint64_t hashOf(Polygon polygon) {
    // Three chains, which the processor can run side by side.
    std::array<std::uint64_t, 3> hashes{};
    for (const Vec3& corner : polygon) {
        hashes = {hashNumber(hashes[0], corner.x), hashNumber(hashes[1], corner.y), hashNumber(hashes[2], corner.z)};
    }
    return hashWord(hashWord(hashWord(0, hashes[0]), hashes[1]), hashes[2]);
}

double areaOf(Polygon polygon) {
    Vec3 sum{0};
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    }
    return glm::length(sum) / 2;
}

Vec3 centreOf(Polygon polygon) {
    Vec3 sum{0};
    for (const Vec3& corner : polygon) {
        sum += corner;
    }
    return sum / static_cast<double>(polygon.size());
}

double widthOf(Polygon polygon) {
    double perimeter = 0;
    const Vec3* previous = &polygon.back();
    for (const Vec3& corner : polygon) {
        perimeter += glm::distance(*previous, corner);
        previous = &corner;
    }
    return perimeter > 0 ? 2 * areaOf(polygon) / perimeter : 0;
}

} // namespace trichord
