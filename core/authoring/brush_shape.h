#pragma once

#include "core/base/result.h"
#include "core/model/brush_geometry.h"

// One brush as a solid: its corners, whether it is valid, and how to make one from points.
namespace trichord {

using PlanePoints = std::array<Vec3, 3>;

struct BrushShape {
    /// One for each face, counter-clockwise from outside; empty for a face that does not touch the brush.
    std::vector<std::vector<Vec3>> polygons;
    std::vector<Vec3> vertices;
    Box bounds;
    double volume = 0;
    double area = 0;

    [[nodiscard]] bool empty() const { return vertices.empty(); }
};

/// Corners that nearly coincide are welded. Empty if the faces enclose no finite volume.
[[nodiscard]] BrushShape shapeOf(const Brush& brush);
/// A default plane if the face's points lie on a line.
[[nodiscard]] Plane planeOf(const BrushFace& face);
[[nodiscard]] bool sameCorner(const Vec3& a, const Vec3& b);

/// A valid brush is closed, is no sliver, and has no face that misses it.
[[nodiscard]] Result<> checkBrush(const Brush& brush);
/// Drops the faces that miss the brush, and fails unless the rest is valid.
[[nodiscard]] Result<Brush> tidyBrush(Brush brush);

/// Gives the face whole-number points if its plane has any within reach. `polygon` may be empty.
void preferWholePoints(BrushFace& face, std::span<const Vec3> polygon);

/// A face through the points that looks like whichever of `models` is most nearly parallel to it.
[[nodiscard]] BrushFace faceLike(std::span<const BrushFace> models, const PlanePoints& points);

/// The convex hull of the points, with no owner. A face of `models` that lies on a side is kept as it is; other sides
/// are made by `faceLike`.
[[nodiscard]] Result<Brush> hullBrush(std::span<const Vec3> points, std::span<const BrushFace> models);

} // namespace trichord
