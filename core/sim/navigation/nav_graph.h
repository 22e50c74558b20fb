#pragma once

#include "core/sim/navigation/nav_space.h"

#include <mutex>

// Space is sampled on a lattice about one body wide, and at the centres of small portals. Each sample is pushed clear
// of the walls to make a node. The lattice is cut into blocks that share the nodes on their faces, and the nodes of a
// block that the body can fly between form a region. Searches run over regions.
namespace trichord {

using NavCell = std::array<std::int32_t, 3>;

struct NavNode {
    Vec3 position{0};
    std::int32_t room = -1;
    /// Indices into the block. Each region is a tree whose root, its hub, is its own parent.
    std::uint32_t region = 0;
    std::uint32_t parent = 0;
    /// In the block's `corners`: those turned on the way from the parent.
    Run corners;
};

struct NavBlock;

struct NavRegion {
    const NavBlock* block = nullptr;
    std::uint32_t hub = 0;
    /// For each room that it reaches into, a node there.
    std::vector<std::uint32_t> roomNodes;

    [[nodiscard]] const NavNode& node(std::uint32_t index) const;
    [[nodiscard]] const Vec3& centre() const { return node(hub).position; }
};

struct NavLink {
    const NavRegion* to = nullptr;
    /// The node that they share, as each block numbers it.
    std::uint32_t exit = 0;
    std::uint32_t entry = 0;
    double length = 0;
};

struct NavBlock {
    NavCell cell{};
    std::vector<NavNode> nodes;
    std::vector<Vec3> corners;
    std::vector<NavRegion> regions;
    /// For each lattice point, its node or -1.
    std::vector<std::int32_t> nodeAt;
    std::once_flag built;

    /// For each region. Filled on demand, since it takes the six neighbours.
    mutable std::vector<std::vector<NavLink>> links;
    mutable std::once_flag linked;
};

inline const NavNode& NavRegion::node(std::uint32_t index) const {
    return block->nodes[index];
}

/// A way between a point and the graph.
struct NavAnchor {
    const NavRegion* region = nullptr;
    std::uint32_t node = 0;
    /// From the point towards the node, without either.
    std::vector<Vec3> corners;
};

/// A view of the graph for one space. Blocks are built when first needed and kept with the level. Each depends on the
/// space alone, so no result depends on what was asked before, or by which thread.
class NavGraph {
public:
    explicit NavGraph(NavSpace space);

    [[nodiscard]] const NavSpace& space() const { return m_space; }
    /// The distance between lattice points.
    [[nodiscard]] double spacing() const { return m_spacing; }

    /// The regions that the sphere can join from a point where it is clear.
    [[nodiscard]] std::vector<NavAnchor> anchorsOf(const Vec3& point) const;
    [[nodiscard]] std::span<const NavLink> linksOf(const NavRegion& region) const;
    /// The block that holds the point. Null far outside the level.
    [[nodiscard]] const NavBlock* blockAround(const Vec3& point) const;

    struct Blocks;

private:
    [[nodiscard]] const NavBlock* blockAt(const NavCell& cell) const;
    void link(const NavBlock& block) const;

    NavSpace m_space;
    double m_spacing;
    std::shared_ptr<Blocks> m_blocks;
};

/// Appends the way between two nodes of one region, without the first.
void appendWayWithin(const NavBlock& block, std::uint32_t from, std::uint32_t to, std::vector<Vec3>& points);

} // namespace trichord
