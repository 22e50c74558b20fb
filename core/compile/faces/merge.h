#pragma once

#include "core/geometry/polygon.h"

namespace trichord {

/// Joins coplanar polygons along shared edges wherever the result is convex. A polygon that another absorbs is left
/// empty. New corners go in `arena`.
void mergePolygons(std::span<Polygon> polygons, const Vec3& normal, Arena& arena);

} // namespace trichord
