#pragma once

#include "core/sim/navigation/nav_graph.h"

#include <map>

namespace trichord {

/// What has been built of the graph for one radius and one set of barriers.
struct NavGraph::Blocks {
    double radius = 0;
    std::vector<std::uint32_t> barriers;
    /// No block is built outside this.
    Box bounds;
    /// The centres of the portals that the lattice could miss, by block.
    std::map<NavCell, std::vector<Vec3>> portalCentres;
    std::once_flag surveyed;

    std::mutex mutex;
    std::map<NavCell, NavBlock> all;
};

/// A level's graphs. Safe from any thread.
class NavCache {
public:
    [[nodiscard]] std::shared_ptr<NavGraph::Blocks> blocksFor(const NavSpace& space);

private:
    std::mutex m_mutex;
    /// The most recently used is last.
    std::vector<std::shared_ptr<NavGraph::Blocks>> m_graphs;
};

} // namespace trichord
