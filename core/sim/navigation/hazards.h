#pragma once

#include "core/sim/navigation/nav_graph.h"

namespace trichord {

/// The places that a sphere fits but may not get through: the tracks of trains, and push triggers from the wrong side.
class Hazards {
public:
    Hazards(const CollisionLevel& level, double radius);

    [[nodiscard]] bool empty() const { return m_all.empty(); }
    /// Whether the path meets a train's track, or a push that does not help it along.
    [[nodiscard]] bool lieOn(std::span<const Vec3> path) const;
    /// Whether the path goes against a push, which nothing can, since a push sets the body's velocity.
    [[nodiscard]] bool blowAgainst(std::span<const Vec3> path) const;
    /// The same, for the way between two nodes of a region.
    [[nodiscard]] bool blowAgainst(const NavGraph& graph, const NavRegion& region, std::uint32_t from,
                                   std::uint32_t to) const;

private:
    struct Hazard {
        /// For the sphere's centre.
        Box bounds;
        /// The one way in which it can be crossed, or zero.
        Vec3 flow{0};
    };

    std::vector<Hazard> m_all;
};

} // namespace trichord
