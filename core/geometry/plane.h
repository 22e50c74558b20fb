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

} // namespace trichord
