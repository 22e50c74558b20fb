#include "core/authoring/snapping.h"

#include "core/base/math.h"

#include <cmath>

namespace trichord {
namespace {

/// The sine of the angle below which a drag would leap about.
constexpr double kEdgeOnSine = 1e-3;

} // namespace

double steppedGrid(double grid, int steps) {
    const double exponent = std::round(std::log2(std::max(grid, kFinestGrid)));
    return std::clamp(std::exp2(exponent + steps), kFinestGrid, kCoarsestGrid);
}

double snapToGrid(double value, double grid) {
    return grid > 0 ? std::floor(value / grid + 0.5) * grid : value;
}

Vec3 snapToGrid(const Vec3& point, double grid) {
    return {snapToGrid(point.x, grid), snapToGrid(point.y, grid), snapToGrid(point.z, grid)};
}

Vec3 snapMove(const Box& bounds, const Vec3& offset, double grid) {
    Vec3 best{0};
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {bounds.min[axis], bounds.max[axis]}) {
            const double move = snapToGrid(side + offset[axis], grid) - side;
            if (std::abs(move - offset[axis]) < std::abs(best[axis] - offset[axis])) {
                best[axis] = move;
            }
        }
    }
    return best;
}

double snapPush(const Plane& plane, double distance, double grid) {
    if (axisOf(plane) >= 0) {
        return snapToGrid(plane.distance + distance, grid) - plane.distance;
    }
    return snapToGrid(distance, grid * std::abs(plane.normal[dominantAxis(plane.normal)]));
}

Vec3 snapOnPlane(const Vec3& point, const Plane& plane, double grid) {
    const int axis = dominantAxis(plane.normal);
    Vec3 snapped = snapToGrid(point, grid);
    snapped[axis] -= plane.height(snapped) / plane.normal[axis];
    return snapped;
}

Box draggedBox(const Vec3& from, const Vec3& to, double grid) {
    Box box{glm::min(from, to), glm::max(from, to)};
    if (grid > 0) {
        // A point on a grid line, but for noise, does not claim the next cell.
        constexpr double kSlack = 1e-6;
        box.min = glm::floor(box.min / grid + kSlack) * grid;
        box.max = glm::max(glm::ceil(box.max / grid - kSlack) * grid, box.min + grid);
    }
    return box;
}

std::optional<Vec3> pointOnPlane(const PointerRay& ray, const Plane& plane) {
    const double closing = -glm::dot(ray.direction, plane.normal);
    if (std::abs(closing) < kEdgeOnSine || plane.height(ray.origin) / closing < 0) {
        return std::nullopt;
    }
    return ray.at(plane.height(ray.origin) / closing);
}

std::optional<double> positionOnAxis(const PointerRay& ray, const Vec3& origin, const Vec3& axis) {
    const Vec3 across = axis - ray.direction * glm::dot(axis, ray.direction);
    if (glm::length(across) < kEdgeOnSine) {
        return std::nullopt;
    }
    return glm::dot(ray.origin - origin, across) / glm::dot(across, across);
}

std::optional<double> turnOnRing(const PointerRay& from, const PointerRay& to, const Vec3& centre, const Vec3& axis) {
    const Plane plane{axis, glm::dot(axis, centre)};
    const std::optional<Vec3> a = pointOnPlane(from, plane);
    const std::optional<Vec3> b = pointOnPlane(to, plane);
    if (!a || !b) {
        return std::nullopt;
    }
    return math::degrees(
        math::atan2(glm::dot(glm::cross(*a - centre, *b - centre), axis), glm::dot(*a - centre, *b - centre)));
}

double missOfPoint(const PointerRay& ray, const Vec3& point) {
    return glm::distance(point, ray.at(std::max(0.0, glm::dot(point - ray.origin, ray.direction))));
}

double missOfSegment(const PointerRay& ray, const Vec3& a, const Vec3& b) {
    const double length = glm::distance(a, b);
    if (length == 0) {
        return missOfPoint(ray, a);
    }
    const Vec3 axis = (b - a) / length;
    const double along = std::clamp(positionOnAxis(ray, a, axis).value_or(0), 0.0, length);
    return std::min({missOfPoint(ray, a + axis * along), missOfPoint(ray, a), missOfPoint(ray, b)});
}

double missOfRing(const PointerRay& ray, const Vec3& centre, const Vec3& axis, double radius) {
    constexpr double kSides = 64;
    Vec3 helper{0};
    helper[(dominantAxis(axis) + 1) % 3] = 1;
    const Vec3 u = glm::normalize(glm::cross(axis, helper)) * radius;
    const Vec3 v = glm::cross(axis, u);
    double miss = std::numeric_limits<double>::infinity();
    Vec3 previous = centre + u;
    for (int side = 1; side <= kSides; ++side) {
        const auto [sin, cos] = math::sinCosTurns(side / kSides);
        const Vec3 next = centre + u * cos + v * sin;
        miss = std::min(miss, missOfSegment(ray, previous, next));
        previous = next;
    }
    return miss;
}

std::optional<RaySpan> spanThrough(const PointerRay& ray, std::span<const Plane> planes) {
    RaySpan span{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const double height = planes[index].height(ray.origin);
        const double closing = -glm::dot(ray.direction, planes[index].normal);
        if (closing > 0 && height / closing > span.enter) {
            span.enter = height / closing;
            span.enterPlane = index;
        } else if (closing < 0 && height / closing < span.leave) {
            span.leave = height / closing;
            span.leavePlane = index;
        } else if (closing == 0 && height > 0) {
            return std::nullopt;
        }
    }
    return span.enter <= span.leave && span.leave >= 0 ? std::optional(span) : std::nullopt;
}

std::array<Plane, 6> planesOfBox(const Box& box) {
    return {axialPlane(0, -1, box.min.x), axialPlane(0, 1, box.max.x),  axialPlane(1, -1, box.min.y),
            axialPlane(1, 1, box.max.y),  axialPlane(2, -1, box.min.z), axialPlane(2, 1, box.max.z)};
}

} // namespace trichord
