#pragma once

#include "core/sim/navigation/nav_graph.h"

namespace trichord {

/// Lattice cells along a block's side, which has one more point than that.
inline constexpr int kNavBlockCells = 5;
inline constexpr int kNavBlockPoints = kNavBlockCells + 1;
/// Keeps lattice points off the round coordinates where walls are.
inline constexpr double kNavLatticeShift = 0.37;

[[nodiscard]] constexpr std::size_t navLatticeIndex(const NavCell& point) {
    return (static_cast<std::size_t>(point[2]) * kNavBlockPoints + point[1]) * kNavBlockPoints + point[0];
}

[[nodiscard]] Box navBlockBounds(const NavCell& cell, double spacing);

/// Fills in the nodes and regions of a block whose cell is set. `extraSamples` lie within it.
void buildNavBlock(NavBlock& block, const NavSpace& space, double spacing, std::span<const Vec3> extraSamples);

} // namespace trichord
