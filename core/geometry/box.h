#pragma once

#include "core/geometry/vec.h"

#include <algorithm>
#include <limits>
#include <span>

namespace trichord {

/// An axis-aligned box, empty by default.
struct Box {
    Vec3 min{std::numeric_limits<double>::infinity()};
    Vec3 max{-std::numeric_limits<double>::infinity()};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    [[nodiscard]] Box grown(double margin) const { return {min - margin, max + margin}; }

    void add(const Box& other) {
        min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)};
        max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)};
    }
    void add(const Vec3& point) { add(Box{point, point}); }

    /// Touching counts.
    [[nodiscard]] bool overlaps(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }
    [[nodiscard]] bool contains(const Vec3& point) const { return overlaps({point, point}); }

    bool operator==(const Box&) const = default;
};

[[nodiscard]] inline Box boundsOf(std::span<const Vec3> points) {
    Box box;
    for (const Vec3& point : points) {
        box.add(point);
    }
    return box;
}

} // namespace trichord
