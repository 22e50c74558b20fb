#include "core/geometry/convex_hull.h"

#include "core/geometry/polygon.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace trichord {
namespace {

using tolerance::kPlaneSnap;

struct HullTriangle {
    /// Counter-clockwise from outside.
    std::array<std::size_t, 3> at;
    Plane plane;
    double area = 0;
};

HullTriangle hullTriangle(std::span<const Vec3> points, std::size_t a, std::size_t b, std::size_t c) {
    const Vec3 normal = glm::cross(points[b] - points[a], points[c] - points[a]);
    const double length = std::max(glm::length(normal), 1e-300);
    return {{a, b, c}, {normal / length, glm::dot(normal / length, points[a])}, length / 2};
}

std::vector<HullTriangle> firstTetrahedron(std::span<const Vec3> points) {
    const auto furthest = [&](const auto& measure) {
        return static_cast<std::size_t>(std::ranges::max_element(points, {}, measure) - points.begin());
    };
    const Vec3& start = points[0];
    std::size_t b = furthest([&](const Vec3& p) { return glm::distance(p, start); });
    std::size_t c = furthest([&](const Vec3& p) { return glm::length(glm::cross(p - start, points[b] - start)); });
    const Plane base = hullTriangle(points, 0, b, c).plane;
    const std::size_t d = furthest([&](const Vec3& p) { return std::abs(base.height(p)); });
    if (!(std::abs(base.height(points[d])) > kPlaneSnap)) {
        return {};
    }
    if (base.height(points[d]) > 0) {
        std::swap(b, c);
    }
    return {hullTriangle(points, 0, b, c), hullTriangle(points, b, 0, d), hullTriangle(points, c, b, d),
            hullTriangle(points, 0, c, d)};
}

void growHull(std::vector<HullTriangle>& triangles, std::span<const Vec3> points, std::size_t added) {
    const auto height = [&](const HullTriangle& triangle) { return triangle.plane.height(points[added]); };
    if (std::ranges::none_of(triangles, [&](const HullTriangle& each) { return height(each) > tolerance::kOnPlane; })) {
        return;
    }
    std::set<std::pair<std::size_t, std::size_t>> edges;
    std::erase_if(triangles, [&](const HullTriangle& triangle) {
        const bool seen = height(triangle) > tolerance::kEditNoise;
        for (std::size_t side = 0; seen && side < 3; ++side) {
            edges.emplace(triangle.at[side], triangle.at[(side + 1) % 3]);
        }
        return seen;
    });
    for (const auto& [from, to] : edges) {
        if (!edges.contains({to, from})) {
            triangles.push_back(hullTriangle(points, from, to, added));
        }
    }
}

} // namespace

std::vector<HullFacet> convexHull(std::span<const Vec3> points) {
    if (points.size() < 4) {
        return {};
    }
    // Outer points first, so that those along edges and on sides never become corners.
    std::vector<Vec3> sorted(points.begin(), points.end());
    const Vec3 centre = centreOf(sorted);
    if (!std::isfinite(glm::dot(centre, centre))) {
        return {};
    }
    std::ranges::stable_sort(sorted, {}, [&](const Vec3& point) { return -glm::distance(point, centre); });
    std::vector<HullTriangle> triangles = firstTetrahedron(sorted);
    for (std::size_t index = 1; index < sorted.size(); ++index) {
        growHull(triangles, sorted, index);
    }

    // The largest triangle of a side gives its plane most exactly.
    std::ranges::stable_sort(triangles, {}, [](const HullTriangle& triangle) { return -triangle.area; });
    std::vector<HullFacet> facets;
    for (const HullTriangle& triangle : triangles) {
        const std::array corners{sorted[triangle.at[1]], sorted[triangle.at[0]], sorted[triangle.at[2]]};
        const bool known = std::ranges::any_of(
            facets, [&](const HullFacet& facet) { return sideOf(corners, facet.plane, kPlaneSnap) == PlaneSide::On; });
        if (known || sideOf(sorted, triangle.plane, kPlaneSnap) != PlaneSide::Back) {
            continue;
        }
        HullFacet& facet = facets.emplace_back(HullFacet{triangle.plane, corners});
        std::ranges::copy_if(sorted, std::back_inserter(facet.corners),
                             [&](const Vec3& point) { return facet.plane.height(point) >= -kPlaneSnap; });
    }
    return facets;
}

} // namespace trichord
