#include "core/sim/navigation/hazards.h"

#include "core/sim/machinery/plan.h"
#include "core/sim/navigation/nav_block.h"

namespace trichord {
namespace {

/// In level units: less than this against a push is going across it.
constexpr double kLeastHeadwind = 4;

/// The part of a move that is inside the box.
Vec3 moveWithin(const Box& box, const Vec3& from, const Vec3& delta) {
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - from[axis];
        const double high = box.max[axis] - from[axis];
        if (delta[axis] != 0) {
            enter = std::max(enter, std::min(low / delta[axis], high / delta[axis]));
            leave = std::min(leave, std::max(low / delta[axis], high / delta[axis]));
        } else if (low > 0 || high < 0) {
            return Vec3(0);
        }
    }
    return delta * std::max(0.0, leave - enter);
}

} // namespace

Hazards::Hazards(const CollisionLevel& level, double radius) {
    for (const Machine& machine : level.machines().all) {
        // A push that works only once is gone on the second try.
        if (machine.kind == MachineKind::Push && !machine.shipsOnly && machine.wait >= 0 && !machine.bounds.empty() &&
            level.isPresent(machine.model)) {
            m_all.push_back({machine.bounds.grown(radius), machine.direction});
        }
        for (std::size_t stop = 0; machine.kind == MachineKind::Train && stop < machine.stops.size(); ++stop) {
            Box leg{machine.stops[stop].offset, machine.stops[stop].offset};
            leg.add(machine.stops[stop + 1 < machine.stops.size() ? stop + 1 : machine.loopsTo.value_or(stop)].offset);
            m_all.push_back({Box{machine.bounds.min + leg.min, machine.bounds.max + leg.max}.grown(radius)});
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

bool Hazards::blowAgainst(std::span<const Vec3> path) const {
    return std::ranges::any_of(m_all, [&](const Hazard& hazard) {
        double downwind = 0;
        for (std::size_t leg = 1; hazard.flow != Vec3(0) && leg < path.size(); ++leg) {
            downwind += glm::dot(moveWithin(hazard.bounds, path[leg - 1], path[leg] - path[leg - 1]), hazard.flow);
        }
        return downwind < -kLeastHeadwind;
    });
}

bool Hazards::blowAgainst(const NavGraph& graph, const NavRegion& region, std::uint32_t from, std::uint32_t to) const {
    // Nodes are pushed clear of walls, perhaps out of their block.
    const Box around = navBlockBounds(region.block->cell, graph.spacing()).grown(graph.spacing());
    if (std::ranges::none_of(
            m_all, [&](const Hazard& hazard) { return hazard.flow != Vec3(0) && hazard.bounds.overlaps(around); })) {
        return false;
    }
    std::vector<Vec3> way{region.node(from).position};
    appendWayWithin(*region.block, from, to, way);
    return blowAgainst(way);
}

} // namespace trichord
