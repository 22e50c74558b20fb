#pragma once

#include "core/geometry/vec.h"

#include <array>
#include <cstdint>
#include <vector>

namespace trichord {

enum class Paint : std::uint8_t {
    /// The row's colour.
    Body,
    Trim,
    Metal,
    Glass,
    /// Unshaded.
    Glow,
};

/// Corners are given as forward, right and up, and fit in the unit sphere.
struct MeshTriangle {
    std::array<Vec3, 3> corners{};
    Paint paint = Paint::Body;
};
using Mesh = std::vector<MeshTriangle>;

[[nodiscard]] const Mesh& shipMesh();
[[nodiscard]] const Mesh& robotMesh();
/// Unlike the others, it reaches a few radii behind its centre.
[[nodiscard]] const Mesh& missileMesh();
[[nodiscard]] const Mesh& ballMesh();

} // namespace trichord
