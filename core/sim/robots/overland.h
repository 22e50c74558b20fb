#pragma once

#include "core/sim/navigation/nav_graph.h"
#include "core/sim/random.h"

// Ways across a level that has terrain, most of which the navigation graph does not cover.
namespace trichord {

/// The points of a flight that goes over whatever is in the way, and by the graph out from under a roof and in under
/// one. Empty if there is none. `mostRegions` limits each search of the graph.
[[nodiscard]] std::vector<Vec3> findOverlandPath(const NavGraph& graph, const Vec3& from, const Vec3& to,
                                                 std::size_t mostRegions);

/// A place about `distance` off, as high above the ground as the start is. If there is a threat it lies away from
/// that, and behind cover where some can be found.
[[nodiscard]] Vec3 findOverlandRefuge(const NavSpace& space, const Vec3& from, double distance,
                                      const std::optional<Vec3>& threat, Random& random);

} // namespace trichord
