#pragma once

#include "core/sim/navigation/nav_graph.h"
#include "core/sim/random.h"

namespace trichord {

struct NavPath {
    /// The sphere can fly straight from the start to the first, and from each to the next.
    std::vector<Vec3> points;
    /// Otherwise it leads as near to the goal as the search got.
    bool arrives = false;
    /// Whether the search stopped at its limit, so that a way may exist after all.
    bool gaveUp = false;
};

/// `mostRegions` limits the search. A region is about five bodies wide.
[[nodiscard]] NavPath findPath(const NavGraph& graph, const Vec3& from, const Vec3& to, std::size_t mostRegions);

/// A path to one of the nearest other rooms, chosen at random: if there is a threat, among those that lie away from
/// it. With no other room to reach, the path does not arrive, and leads somewhere else in this one.
[[nodiscard]] NavPath findRefuge(const NavGraph& graph, const Vec3& from, const std::optional<Vec3>& threat,
                                 Random& random);

} // namespace trichord
