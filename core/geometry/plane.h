#pragma once

#include "core/geometry/vec.h"

#include <optional>

namespace trichord {

/// The points p with dot(normal, p) = distance. The normal has unit length and points to the front.
struct Plane {
    Vec3 normal{0, 0, 1};
    double distance = 0;

    /// Signed distance, positive in front.
    [[nodiscard]] double height(const Vec3& point) const {
        return normal.x * point.x + normal.y * point.y + normal.z * point.z - distance;
    }
    [[nodiscard]] Plane flipped() const { return {Vec3(0) - normal, 0 - distance}; }

    bool operator==(const Plane&) const = default;
};

/// The points run clockwise as seen from the front, as in a `.map`. Nothing if they lie on a line.
[[nodiscard]] inline std::optional<Plane> planeThrough(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 normal = glm::cross(a - b, c - b);
    const double length = glm::length(normal);
    if (!(length > 1e-12 * glm::length(a - b) * glm::length(c - b))) {
        return std::nullopt;
    }
    return Plane{normal / length, glm::dot(normal / length, b)};
}

/// The axis along which the vector is longest; the first on a tie.
[[nodiscard]] inline int dominantAxis(const Vec3& vector) {
    const Vec3 size = glm::abs(vector);
    if (size.x >= size.y && size.x >= size.z) {
        return 0;
    }
    return size.y >= size.z ? 1 : 2;
}

/// 0, 1 or 2 if the normal lies exactly along that axis, otherwise -1.
[[nodiscard]] inline int axisOf(const Plane& plane) {
    const Vec3& normal = plane.normal;
    if (normal.y == 0 && normal.z == 0) {
        return 0;
    }
    if (normal.x == 0 && normal.z == 0) {
        return 1;
    }
    return normal.x == 0 && normal.y == 0 ? 2 : -1;
}

/// The plane at that coordinate, facing up the axis for a `sign` of 1 and down it for -1.
[[nodiscard]] inline Plane axialPlane(int axis, double sign, double coordinate) {
    Plane plane{Vec3(0), sign * coordinate};
    plane.normal[axis] = sign;
    return plane;
}

/// Of a plane's two facings, trees and BSP files use the one for which this holds.
[[nodiscard]] inline bool facesUpAxis(const Plane& plane) {
    return plane.normal[dominantAxis(plane.normal)] > 0;
}

/// Where the segment crosses the plane, given the heights of its ends. Exact along an axial plane's axis.
[[nodiscard]] inline Vec3 crossing(const Plane& plane, const Vec3& a, double heightA, const Vec3& b, double heightB) {
    const Vec3 point = a + (b - a) * (heightA / (heightA - heightB));
    const auto exact = [&](double normal, double value) {
        return normal == 1 || normal == -1 ? normal * plane.distance : value;
    };
    if (axisOf(plane) < 0) {
        return point;
    }
    return {exact(plane.normal.x, point.x), exact(plane.normal.y, point.y), exact(plane.normal.z, point.z)};
}

} // namespace trichord
