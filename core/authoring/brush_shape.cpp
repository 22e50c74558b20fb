#include "core/authoring/brush_shape.h"

#include "core/authoring/texture_lock.h"
#include "core/geometry/affine.h"
#include "core/geometry/convex_hull.h"
#include "core/geometry/polygon.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

bool isWholePoint(const Vec3& point) {
    return glm::round(point) == point;
}

Result<> checkSolidity(const BrushShape& shape) {
    if (shape.empty()) {
        return fail("the brush would enclose no space, or reach beyond the edge of the world");
    }
    if (2 * shape.volume < tolerance::kThinnestBrush * shape.area) {
        return fail("the brush would be too thin to compile");
    }
    return {};
}

/// For a plane whose equation has small whole coefficients, such as any axial or 45 degree one.
std::optional<PlanePoints> latticePointsOn(const Plane& plane, const Vec3& near) {
    constexpr int kLargestCoefficient = 64;
    const int steep = dominantAxis(plane.normal);
    const int u = (steep + 1) % 3;
    const int v = (steep + 2) % 3;
    for (int size = 1; size <= kLargestCoefficient; ++size) {
        const Vec3 scaled = plane.normal * (size / plane.normal[steep]);
        const Vec3 whole = glm::round(scaled);
        if (glm::distance(scaled, whole) > 1e-9) {
            continue;
        }
        const double distance = denoised(glm::dot(whole, near));
        for (int step = 0; distance == std::round(distance) && step < size * size; ++step) {
            Vec3 corner = glm::round(near);
            corner[u] += step % size;
            corner[v] += std::div(step, size).quot;
            corner[steep] = (distance - whole[u] * corner[u] - whole[v] * corner[v]) / size;
            if (!isWholePoint(corner)) {
                continue;
            }
            const auto along = [&](int axis) {
                Vec3 edge{0};
                edge[axis] = size;
                edge[steep] = -whole[axis];
                return corner + edge * std::floor(double{kLargestCoefficient} / size);
            };
            return plane.normal[steep] > 0 ? PlanePoints{along(u), corner, along(v)}
                                           : PlanePoints{along(v), corner, along(u)};
        }
        break;
    }
    return std::nullopt;
}

} // namespace

bool sameCorner(const Vec3& a, const Vec3& b) {
    return glm::dot(a - b, a - b) <= tolerance::kWeld * tolerance::kWeld;
}

Plane planeOf(const BrushFace& face) {
    return planeThrough(face.points[0], face.points[1], face.points[2]).value_or(Plane());
}

BrushShape shapeOf(const Brush& brush) {
    BrushShape shape{.polygons = brushPolygons(brush)};
    for (std::vector<Vec3>& polygon : shape.polygons) {
        for (Vec3& corner : polygon) {
            const auto known =
                std::ranges::find_if(shape.vertices, [&](const Vec3& vertex) { return sameCorner(vertex, corner); });
            corner = known != shape.vertices.end() ? *known : shape.vertices.emplace_back(denoised(corner));
        }
        polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
        if (polygon.size() > 1 && polygon.front() == polygon.back()) {
            polygon.pop_back();
        }
        if (polygon.size() < 3) {
            polygon.clear();
        }
        for (std::size_t index = 2; index < polygon.size(); ++index) {
            const Vec3 normal = glm::cross(polygon[index - 1] - polygon[0], polygon[index] - polygon[0]);
            shape.volume += glm::dot(normal, polygon[0] - shape.vertices[0]) / 6;
        }
        shape.area += areaOf(polygon);
    }
    shape.polygons.resize(brush.faces.size());
    shape.bounds = boundsOf(shape.vertices);
    return shape;
}

Result<> checkBrush(const Brush& brush) {
    const BrushShape shape = shapeOf(brush);
    Result<> solid = checkSolidity(shape);
    if (solid && std::ranges::any_of(shape.polygons, [](const auto& polygon) { return polygon.empty(); })) {
        return fail("a face does not touch its brush");
    }
    return solid;
}

Result<Brush> tidyBrush(Brush brush) {
    for (;;) {
        const BrushShape shape = shapeOf(brush);
        if (const Result<> solid = checkSolidity(shape); !solid) {
            return fail(solid.error());
        }
        const std::size_t count = brush.faces.size();
        for (std::size_t index = count; index-- > 0;) {
            if (shape.polygons[index].empty()) {
                brush.faces.erase(brush.faces.begin() + static_cast<std::ptrdiff_t>(index));
            }
        }
        if (brush.faces.size() == count) {
            return brush;
        }
    }
}

void preferWholePoints(BrushFace& face, std::span<const Vec3> polygon) {
    const auto plane = planeThrough(face.points[0], face.points[1], face.points[2]);
    if (!plane || std::ranges::all_of(face.points, isWholePoint)) {
        return;
    }
    std::vector<Vec3> whole;
    std::ranges::copy_if(polygon, std::back_inserter(whole), isWholePoint);
    if (whole.size() >= 3) {
        const PlanePoints corners{whole[whole.size() / 3], whole[0], whole[2 * whole.size() / 3]};
        const auto through = planeThrough(corners[0], corners[1], corners[2]);
        if (through && glm::distance(through->normal, plane->normal) < tolerance::kEditNoise) {
            face.points = corners;
            return;
        }
    }
    face.points = latticePointsOn(*plane, face.points[1]).value_or(face.points);
}

BrushFace faceLike(std::span<const BrushFace> models, const PlanePoints& points) {
    const Vec3 normal = planeOf({points}).normal;
    BrushFace face = *std::ranges::max_element(
        models, {}, [&](const BrushFace& model) { return glm::dot(planeOf(model).normal, normal); });
    face.points = points;
    if (const auto& axes = face.projection.axes) {
        // Projected from further round than 60 degrees, a texture smears.
        const Vec3 across = glm::cross((*axes)[0], (*axes)[1]);
        if (std::abs(glm::dot(across, normal)) < 0.5 * glm::length(across)) {
            face.projection.axes.reset();
            setFaceFormat(face, true);
        }
    }
    preferWholePoints(face, {});
    return face;
}

Result<Brush> hullBrush(std::span<const Vec3> points, std::span<const BrushFace> models) {
    const std::vector<HullFacet> facets = convexHull(points);
    if (facets.empty()) {
        return fail("the brush would be flat");
    }
    Brush brush;
    for (const HullFacet& facet : facets) {
        const auto kept = std::ranges::find_if(models, [&](const BrushFace& model) {
            const auto plane = planeThrough(model.points[0], model.points[1], model.points[2]);
            return plane && glm::dot(plane->normal, facet.plane.normal) > 0 &&
                   sideOf(facet.corners, *plane) == PlaneSide::On;
        });
        brush.faces.push_back(kept != models.end() ? *kept : faceLike(models, facet.points));
    }
    // Planes that are nearly parallel can meet far from where their points did.
    const Box allowed = boundsOf(points).grown(tolerance::kHairlineGap);
    return tidyBrush(std::move(brush)).and_then([&](Brush tidy) -> Result<Brush> {
        const Box bounds = shapeOf(tidy).bounds;
        if (!allowed.contains(bounds.min) || !allowed.contains(bounds.max)) {
            return fail("the corners are too nearly in line to make a brush; snap them to the grid");
        }
        return tidy;
    });
}

} // namespace trichord
