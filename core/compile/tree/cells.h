#pragma once

#include "core/base/function_ref.h"
#include "core/base/progress.h"
#include "core/compile/tree/tree.h"
#include "core/geometry/polytope.h"

// Works with the convex cells into which a tree cuts a box.
namespace trichord {

/// A box with room all round the given one, which may be empty.
[[nodiscard]] Box spaceAround(const Box& bounds);

/// Sets each leaf's contents to `contentsOf(leaf, cell)`, called from several threads. A leaf with no volume is solid.
void fillLeafs(Tree& tree, const Box& space, FunctionRef<Contents(NodeIndex, const Polytope&)> contentsOf,
               const Progress& progress);

struct TreePortal {
    /// Counter-clockwise as seen from `nodes[0]`.
    Polygon polygon;
    const Plane* plane = nullptr;
    std::array<NodeIndex, 2> nodes{};
};

enum class PortalScope : std::uint8_t { Leafs, Clusters };

/// The openings between leafs, or between clusters, leaving out those to a solid or sky leaf.
[[nodiscard]] std::vector<TreePortal> findPortals(const Tree& tree, const Box& space, PortalScope scope,
                                                  ArenaPool& pool, const Progress& progress);

} // namespace trichord
