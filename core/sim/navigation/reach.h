#pragma once

#include "core/base/progress.h"
#include "core/sim/navigation/nav_graph.h"

#include <set>

namespace trichord {

/// All that a sphere can fly to from its starting points.
class Reach {
public:
    /// The graph must outlive it. `mostRegions` limits the flood.
    Reach(const NavGraph& graph, std::size_t mostRegions) : m_graph(graph), m_mostRegions(mostRegions) {}

    /// Adds what can be reached from here. Throws `Cancelled`.
    void flood(const Vec3& from, const Progress& progress);

    /// Whether it stopped at its limit.
    [[nodiscard]] bool gaveUp() const { return m_regions.size() > m_mostRegions; }
    [[nodiscard]] bool empty() const { return m_regions.empty(); }
    [[nodiscard]] bool entersRoom(std::int32_t room) const { return m_rooms.contains(room); }
    /// Whether the sphere gets from one room to the other where they meet.
    [[nodiscard]] bool crosses(std::int32_t first, std::int32_t second) const;
    /// Whether its centre can come within `margin` of the box, with no wall between.
    [[nodiscard]] bool comesNear(const Box& box, double margin) const;

private:
    void note(const NavRegion& region);

    const NavGraph& m_graph;
    std::size_t m_mostRegions;
    std::vector<const NavRegion*> m_regions;
    /// The same, for looking up.
    std::set<const NavRegion*> m_known;
    std::set<std::int32_t> m_rooms;
    std::set<std::pair<std::int32_t, std::int32_t>> m_crossings;
};

} // namespace trichord
