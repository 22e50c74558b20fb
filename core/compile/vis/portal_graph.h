#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

/// A convex polygon that fits vector registers. Lanes past `count` repeat one of its corners.
struct Outline {
    static constexpr std::uint32_t kMostCorners = 8;

    alignas(32) std::array<std::array<float, kMostCorners>, 3> axes;
    std::uint32_t count;
};

struct SightPlane {
    std::array<float, 3> normal;
    float distance;
};

/// One direction through a portal.
struct Gate {
    /// Counter-clockwise as seen from the cluster that it leads into, which the plane faces.
    Outline outline;
    SightPlane plane;
    std::uint32_t into;
    /// Number the flat sides of clusters: no line leaves a cluster by the side that it came in by.
    std::uint32_t exitSide;
    std::uint32_t entrySide;
};

/// The clusters and the ways between them, in single precision about the middle of the level.
struct PortalGraph {
    explicit PortalGraph(const CompiledLevel& level);

    /// By cluster, then by `exitSide`.
    std::vector<Gate> gates;
    /// For each cluster, in `gates`.
    std::vector<Run> exits;
    /// Sight that only grazes an edge by this much does not count.
    float margin = 0;
};

} // namespace trichord
