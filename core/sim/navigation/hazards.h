#pragma once

#include "core/sim/navigation/nav_space.h"

namespace trichord {

/// The places that a sphere fits but may not get through: the tracks of trains, and push triggers from the wrong side.
class Hazards {
public:
    explicit Hazards(const NavSpace& space);

    [[nodiscard]] bool empty() const { return m_all.empty(); }
    [[nodiscard]] bool lieOn(std::span<const Vec3> path) const;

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
