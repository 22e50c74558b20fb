#include "core/sim/collision/overlays.h"

#include "core/base/math.h"
#include "core/sim/collision/feelers.h"
#include "core/sim/flight/ship.h"
#include "core/sim/machinery/plan.h"

namespace trichord {
namespace {

/// Draws lines of one colour.
struct OverlayPen {
    std::vector<DrawVertex>& lines;
    Vec3 color;
    double alpha = 1;

    void line(const Vec3& from, const Vec3& to) const {
        const glm::vec3 rgb(color);
        for (const glm::vec3 end : {glm::vec3(from), glm::vec3(to)}) {
            lines.push_back({{end.x, end.y, end.z}, {rgb.x, rgb.y, rgb.z, static_cast<float>(alpha)}});
        }
    }

    void box(const Box& bounds) const {
        for (int axis = 0; axis < 3; ++axis) {
            for (int edge = 0; edge < 4; ++edge) {
                Vec3 from = bounds.min;
                from[(axis + 1) % 3] = (edge % 2 == 0 ? bounds.min : bounds.max)[(axis + 1) % 3];
                from[(axis + 2) % 3] = (edge < 2 ? bounds.min : bounds.max)[(axis + 2) % 3];
                Vec3 to = from;
                to[axis] = bounds.max[axis];
                line(from, to);
            }
        }
    }

    void ring(const Vec3& centre, const Vec3& normal, double radius) const {
        constexpr int kSegments = 24;
        const Orientation axes = Orientation().turnedTowards(normal, 1);
        const auto rim = [&](int segment) {
            const auto [sin, cos] = math::sinCosTurns(static_cast<double>(segment) / kSegments);
            return centre + (axes.right * cos + axes.up * sin) * radius;
        };
        for (int segment = 0; segment < kSegments; ++segment) {
            line(rim(segment), rim(segment + 1));
        }
    }
};

void drawFeelers(DrawList& list, const World& world, const Actor& ship) {
    const Vec3 move = ship.ship.ticked.intended;
    if (ship.shipRow().physics != ShipPhysics::Forsaken) {
        return;
    }
    const Feelers feelers(world, ship);
    for (const Feeler& feeler :
         feelers.along(ship.position, glm::length(move) > 1e-3 ? move : ship.orientation.forward * 1e-3)) {
        double reach = 1;
        for (const Felt what : {Felt::WallsAndObjects, Felt::Bodies}) {
            const auto hit = feelers.cast(feeler, what);
            reach = hit ? std::min(reach, hit->contact.fraction) : reach;
        }
        OverlayPen{list.overlayLines, reach < 1 ? Vec3(1, 0.3, 0.25) : Vec3(0.4, 0.9, 1)}.line(
            feeler.from, feeler.from + feeler.delta * reach);
    }
}

void drawContact(DrawList& list, const World& world, const Actor& ship) {
    constexpr double kShownSeconds = 1;
    const double radius = wallRadius(ship);
    for (const Vec3& axis : {ship.orientation.forward, ship.orientation.right, ship.orientation.up}) {
        OverlayPen{list.lines, {0.8, 0.85, 0.9}, 0.25}.ring(ship.position, axis, radius);
    }
    const LastContact& contact = ship.ship.contact;
    if (const double age = toSeconds(world.time() - contact.time); age < kShownSeconds) {
        const OverlayPen pen{list.overlayLines, {1, 0.6, 0.15}, 1 - age / kShownSeconds};
        pen.ring(contact.point, contact.normal, radius / 3);
        pen.line(contact.point, contact.point + contact.normal * radius);
    }
}

void drawPortals(DrawList& list, const CollisionLevel& level) {
    const OverlayPen pen{list.lines, {0.6, 0.5, 1}, 0.9};
    for (const ZonePortal& portal : level.rooms().portals) {
        for (std::size_t at = 0; at < portal.corners.size(); ++at) {
            pen.line(portal.corners[at], portal.corners[(at + 1) % portal.corners.size()]);
        }
    }
}

Vec3 fieldColor(const Machine& machine) {
    switch (machine.kind) {
    case MachineKind::Hurt:
        return {1, 0.3, 0.25};
    case MachineKind::Teleporter:
    case MachineKind::Push:
        return {0.4, 0.75, 1};
    case MachineKind::Exit:
        return {0.3, 1, 0.45};
    case MachineKind::Item:
        return machine.keys == Machine::kSilverKey ? Vec3(0.85) : Vec3(1, 0.85, 0.25);
    default:
        return {1, 0.6, 0.15};
    }
}

void drawMachines(DrawList& list, const World& world) {
    const std::vector<Machine>& machines = world.level().machines().all;
    const std::vector<MachineState>& states = world.machinery().machines;
    const auto centreOf = [&](std::size_t index) { return machines[index].bounds.centre() + states[index].offset; };
    for (std::size_t index = 0; index < machines.size(); ++index) {
        const Machine& machine = machines[index];
        if (states[index].phase == MachinePhase::Gone) {
            continue;
        }
        if (!machine.field.empty()) {
            OverlayPen{list.lines, fieldColor(machine), 0.8}.box(machine.field);
        }
        const OverlayPen link{list.overlayLines, fieldColor(machine), 0.35};
        for (const std::uint32_t target : machine.targets) {
            link.line(centreOf(index), centreOf(target));
        }
        if (machine.destination) {
            link.line(centreOf(index), *machine.destination);
        }
    }
}

} // namespace

void drawCollisionOverlays(DrawList& list, const World& world, const CollisionOverlays& overlays) {
    for (const ActorId id : world.bodies()) {
        const Actor& ship = *world.find(id);
        if (ship.kind != ActorKind::Ship) {
            continue;
        }
        if (overlays.feelers) {
            drawFeelers(list, world, ship);
        }
        if (overlays.contacts) {
            drawContact(list, world, ship);
        }
        if (const Zone* zone = overlays.zones ? world.level().roomAt(ship.position) : nullptr) {
            OverlayPen{list.overlayLines, {0.6, 0.5, 1}, 0.3}.box(zone->bounds);
        }
    }
    if (overlays.zones) {
        drawPortals(list, world.level());
    }
    if (overlays.triggers) {
        drawMachines(list, world);
    }
}

} // namespace trichord
