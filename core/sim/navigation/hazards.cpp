#include "core/sim/navigation/hazards.h"

#include "core/sim/machinery/plan.h"

namespace trichord {

Hazards::Hazards(const NavSpace& space) {
    for (const Machine& machine : space.level().machines().all) {
        if (machine.kind == MachineKind::Push && !machine.shipsOnly && !machine.bounds.empty()) {
            m_all.push_back({machine.bounds.grown(space.radius()), machine.direction});
        }
        for (std::size_t stop = 0; machine.kind == MachineKind::Train && stop < machine.stops.size(); ++stop) {
            Box leg{machine.stops[stop].offset, machine.stops[stop].offset};
            leg.add(machine.stops[stop + 1 < machine.stops.size() ? stop + 1 : machine.loopsTo.value_or(stop)].offset);
            m_all.push_back({Box{machine.bounds.min + leg.min, machine.bounds.max + leg.max}.grown(space.radius())});
        }
    }
}

bool Hazards::lieOn(std::span<const Vec3> path) const {
    const Box whole = boundsOf(path);
    return std::ranges::any_of(m_all, [&](const Hazard& hazard) {
        if (!hazard.bounds.overlaps(whole)) {
            return false;
        }
        // A lattice path zigzags, so only its whole way through the box shows which way it goes.
        bool enters = false;
        Vec3 travel{0};
        for (std::size_t leg = 1; leg < path.size(); ++leg) {
            if (hazard.bounds.overlaps(boundsOf(path.subspan(leg - 1, 2)))) {
                enters = true;
                travel += path[leg] - path[leg - 1];
            }
        }
        return enters && glm::dot(travel, hazard.flow) <= 0;
    });
}

} // namespace trichord
