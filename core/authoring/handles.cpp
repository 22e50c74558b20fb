#include "core/authoring/handles.h"

#include "core/authoring/brush_shape.h"
#include "core/geometry/affine.h"
#include "core/geometry/polygon.h"

#include <algorithm>

namespace trichord {
namespace {

bool hasCorner(std::span<const Vec3> corners, const Vec3& point) {
    return std::ranges::any_of(corners, [&](const Vec3& corner) { return sameCorner(corner, point); });
}

bool hasHandle(std::span<const Vec3> corners, const ShapeHandle& handle) {
    return std::ranges::all_of(handle.corners, [&](const Vec3& corner) { return hasCorner(corners, corner); });
}

/// Negative inside.
double heightAboveBrush(const Brush& brush, const Vec3& point) {
    double height = -tolerance::kWorldLimit;
    for (const BrushFace& face : brush.faces) {
        height = std::max(height, planeOf(face).height(point));
    }
    return height;
}

/// Rebuilds each brush that has one of the handles, with those corners moved, or left out if there is no offset.
Result<> rebuildAtHandles(Level& level, const Selection& selection, std::span<const ShapeHandle> handles,
                          const std::optional<Vec3>& offset) {
    const Result<std::vector<BrushId>> brushes = selectedBrushes(level, selection);
    if (!brushes) {
        return fail(brushes.error());
    }
    bool found = false;
    for (const BrushId id : *brushes) {
        const Brush& brush = *level.brushes.find(id);
        const std::vector<Vec3> vertices = shapeOf(brush).vertices;
        std::vector<Vec3> grabbed;
        for (const ShapeHandle& handle : handles) {
            if (hasHandle(vertices, handle)) {
                grabbed.insert(grabbed.end(), handle.corners.begin(), handle.corners.end());
            }
        }
        found = found || !grabbed.empty();
        if (grabbed.empty() || offset == Vec3(0)) {
            continue;
        }
        std::vector<Vec3> points;
        std::vector<Vec3> moved;
        for (const Vec3& vertex : vertices) {
            if (!hasCorner(grabbed, vertex)) {
                points.push_back(vertex);
            } else if (offset) {
                points.push_back(moved.emplace_back(denoised(vertex + *offset)));
            }
        }
        Result<Brush> rebuilt = hullBrush(points, brush.faces);
        if (!rebuilt) {
            return failAt(level, id, rebuilt.error());
        }
        if (std::ranges::any_of(moved,
                                [&](const Vec3& p) { return heightAboveBrush(*rebuilt, p) < -tolerance::kOnEdge; })) {
            return failAt(level, id,
                          {.message = "that would dent the brush, and brushes are convex; clip it in two first"});
        }
        replaceFaces(level, id, std::move(rebuilt->faces));
    }
    return found ? Result<>() : fail("no selected brush has that vertex, edge or face");
}

} // namespace

Vec3 ShapeHandle::position() const {
    return centreOf(corners);
}

bool ShapeHandle::operator==(const ShapeHandle& other) const {
    return corners.size() == other.corners.size() && hasHandle(corners, other);
}

std::vector<ShapeHandle> handlesOf(const Level& level, const Selection& selection, HandleKind kind) {
    std::vector<ShapeHandle> handles;
    // Equal handles have nearly equal keys, so only a few need comparing.
    std::multimap<double, std::size_t> known;
    const auto add = [&](std::vector<Vec3> corners) {
        ShapeHandle handle{std::move(corners)};
        const double key = glm::dot(handle.position(), Vec3(1, 0.618, 0.414));
        if (std::none_of(known.lower_bound(key - tolerance::kOnEdge), known.upper_bound(key + tolerance::kOnEdge),
                         [&](const auto& entry) { return handles[entry.second] == handle; })) {
            known.emplace(key, handles.size());
            handles.push_back(std::move(handle));
        }
    };
    for (const BrushId id : selectedBrushes(level, selection).value_or(std::vector<BrushId>())) {
        for (const std::vector<Vec3>& polygon : shapeOf(*level.brushes.find(id)).polygons) {
            for (std::size_t index = 0; index < polygon.size(); ++index) {
                if (kind == HandleKind::Vertex) {
                    add({polygon[index]});
                } else if (kind == HandleKind::Edge) {
                    add({polygon[index], polygon[(index + 1) % polygon.size()]});
                } else if (index == 0) {
                    add(polygon);
                }
            }
        }
    }
    return handles;
}

std::optional<std::size_t> handleUnder(std::span<const ShapeHandle> handles, const PointerRay& ray,
                                       FunctionRef<double(const Vec3&)> radiusAt) {
    std::optional<std::size_t> best;
    double bestScore = 0;
    for (std::size_t index = 0; index < handles.size(); ++index) {
        const Vec3 position = handles[index].position();
        const double miss = missOfPoint(ray, position) / radiusAt(position);
        // Of handles in line, as in a 2D view, the nearest wins.
        const double score = miss + 1e-9 * glm::distance(ray.origin, position);
        if (miss <= 1 && (!best || score < bestScore)) {
            best = index;
            bestScore = score;
        }
    }
    return best;
}

std::vector<ShapeHandle> handlesWithin(std::span<const ShapeHandle> handles, std::span<const Plane> region) {
    std::vector<ShapeHandle> within;
    std::ranges::copy_if(handles, std::back_inserter(within), [&](const ShapeHandle& handle) {
        return std::ranges::all_of(region, [&](const Plane& plane) { return plane.height(handle.position()) <= 0; });
    });
    return within;
}

Result<std::vector<ShapeHandle>> moveHandles(Level& level, const Selection& selection,
                                             std::span<const ShapeHandle> handles, const Vec3& offset) {
    return rebuildAtHandles(level, selection, handles, offset).map([&] {
        std::vector<Vec3> vertices;
        for (const ShapeHandle& vertex : handlesOf(level, selection, HandleKind::Vertex)) {
            vertices.push_back(vertex.corners.front());
        }
        std::vector<ShapeHandle> moved;
        for (ShapeHandle handle : handles) {
            for (Vec3& corner : handle.corners) {
                corner = denoised(corner + offset);
            }
            if (hasHandle(vertices, handle)) {
                moved.push_back(std::move(handle));
            }
        }
        return moved;
    });
}

Result<> removeHandles(Level& level, const Selection& selection, std::span<const ShapeHandle> handles) {
    return rebuildAtHandles(level, selection, handles, std::nullopt);
}

Result<> addVertex(Level& level, BrushId id, const Vec3& point) {
    const Brush* brush = level.brushes.find(id);
    if (brush == nullptr) {
        return fail(kObjectGone);
    }
    if (!(heightAboveBrush(*brush, point) > tolerance::kOnEdge)) {
        return failAt(level, id, {.message = "a new vertex must lie outside the brush"});
    }
    std::vector<Vec3> points = shapeOf(*brush).vertices;
    points.push_back(point);
    return hullBrush(points, brush->faces).map([&](Brush grown) { replaceFaces(level, id, std::move(grown.faces)); });
}

} // namespace trichord
