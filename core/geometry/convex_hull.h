#pragma once

#include "core/geometry/plane.h"

#include <array>
#include <span>
#include <vector>

namespace trichord {

struct HullFacet {
    Plane plane;
    /// Three of the points that span the plane, clockwise from outside as in a `.map`.
    std::array<Vec3, 3> points;
    /// All of the points that lie on it.
    std::vector<Vec3> corners;
};

/// One facet for each side, however many corners it has. Empty if the points enclose no volume.
[[nodiscard]] std::vector<HullFacet> convexHull(std::span<const Vec3> points);

} // namespace trichord
