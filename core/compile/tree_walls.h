#pragma once

#include "core/compile/compiled_level.h"

// Recovers the shapes that a tree holds only as planes.
namespace trichord {

/// A convex piece of the boundary between open and closed space.
struct TreeWall {
    /// In level space, counter-clockwise from the open side.
    std::vector<Vec3> corners;
    /// Toward the open side.
    Vec3 normal{0};
    /// The leaf on the open side; 0 in a clip hull, which has none.
    std::uint32_t leaf = 0;
};

/// The walls of the world's leafs that can be seen into: all but solid, detail and sky.
[[nodiscard]] std::vector<TreeWall> leafWalls(const CompiledLevel& level);

/// Where the model stops the origin of the box of hull 1 or 2. The level must have been compiled with clip hulls.
[[nodiscard]] std::vector<TreeWall> hullWalls(const CompiledLevel& level, const CompiledModel& model, int hull);

} // namespace trichord
