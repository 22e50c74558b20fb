#include "core/base/text.h"
#include "core/sim/flight/ship.h"
#include "core/sim/machinery/workings.h"
#include "core/sim/weapons/damage.h"

#include <fmt/format.h>

namespace trichord {
namespace {

// Quake's figures, in level units and seconds.
constexpr double kArrivalSpeed = 300;
constexpr double kPushFactor = 10;
constexpr double kFastestPush = 2000;
constexpr double kPlatLinger = 1;
constexpr double kTouchMargin = 1;

/// The space that a body passed through in the last step.
struct Wake {
    Box bounds;
    ActorId body;
    bool moved = false;
};

/// So that a fast body cannot skip a thin trigger.
bool passedThrough(const Actor& body, const Box& field) {
    const Box grown = field.grown(wallRadius(body) + kTouchMargin);
    const Vec3 back = body.previous.position - body.position;
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = grown.min[axis] - body.position[axis];
        const double high = grown.max[axis] - body.position[axis];
        if (back[axis] != 0) {
            enter = std::max(enter, std::min(low / back[axis], high / back[axis]));
            leave = std::min(leave, std::max(low / back[axis], high / back[axis]));
        } else if (low > 0 || high < 0) {
            return false;
        }
    }
    return enter <= leave;
}

void teleport(LiveMachine gate, Actor& body) {
    World& world = gate.world;
    const Machine& plan = gate.plan;
    if (!plan.destination || (plan.named && world.time() >= gate.state.quietUntil)) {
        return;
    }
    const auto place = world.level().clearPlaceNear(*plan.destination, wallRadius(body), Mover::Body);
    if (!place) {
        if (gate.state.uses++ == 0) {
            gate.report(EventKind::Problem, fmt::format("has no room for {} at its destination", body.name));
        }
        return;
    }
    const double distance = glm::distance(*place, body.position);
    world
        .report(EventKind::Teleported, body,
                fmt::format("was sent to {} by {}", formatVector(glm::round(*place)), plan.name))
        .numbers = {{"distance", distance}};
    const Vec3 level{plan.direction.x, plan.direction.y, 0};
    const Orientation upright =
        glm::length(level) > 1e-6 ? Orientation{level, {}, {0, 0, 1}}.normalised() : Orientation();
    body.position = *place;
    body.orientation = upright.turnedTowards(plan.direction, 1);
    body.previous = {body.position, body.orientation};
    // An aircraft needs its speed to stay up.
    const double speed = body.isAircraft() ? glm::length(body.velocity) : kArrivalSpeed;
    body.velocity = body.kind == ActorKind::Ship ? plan.direction * speed : Vec3(0);
    body.spin = Vec3(0);
    body.ship.turnRoll = 0;
    gate.state.activator = body.id;
    fireTargets(gate);
}

void push(LiveMachine jet, Actor& body) {
    body.velocity = glm::clamp(jet.plan.direction * (jet.plan.speed * kPushFactor), -kFastestPush, kFastestPush);
    if (jet.state.activator != body.id || jet.world.time() >= jet.state.quietUntil) {
        const double speed = glm::length(body.velocity);
        jet.state.activator = body.id;
        jet.report(EventKind::Triggered, fmt::format("pushes {} at {:.0f} units a second", body.name, speed))
            .numbers = {{"speed", speed}};
    }
    jet.state.quietUntil = jet.after(1);
    jet.state.phase = jet.plan.wait < 0 ? MachinePhase::Gone : jet.state.phase;
}

/// For a thing that happens once.
void beReached(LiveMachine machine, const Actor& ship) {
    const Machine& plan = machine.plan;
    MachineryState& machinery = machine.world.editMachinery();
    machine.state.activator = ship.id;
    machine.state.phase = MachinePhase::Gone;
    machinery.keys |= plan.keys;
    if (plan.kind == MachineKind::Exit) {
        machinery.exited = true;
        machine.world.report(EventKind::Exited, ship,
                             "reached the exit" + (plan.message.empty() ? "" : " to " + plan.message));
    } else {
        machine.report(EventKind::Triggered, "is taken by " + ship.name);
    }
    fireTargets(machine);
}

void noticeBody(LiveMachine machine, Actor& body) {
    const Machine& plan = machine.plan;
    MachineState& state = machine.state;
    switch (plan.kind) {
    case MachineKind::Door:
        // A door that toggles would otherwise shudder.
        if (!plan.toggles || machine.mayRepeat(1)) {
            workDoors(machine, body.id,
                      state.phase == MachinePhase::Open && !plan.toggles ? "" : body.name + " came near");
        }
        break;
    case MachineKind::Plat:
        if (state.phase == MachinePhase::Resting) {
            startOpening(machine, body.id, body.name + " is above it");
        } else if (state.phase == MachinePhase::Open && state.readyAt != kNeverReady) {
            state.readyAt = machine.after(kPlatLinger);
        }
        break;
    case MachineKind::Trigger:
        if (machine.isReady() && glm::dot(plan.direction, body.orientation.forward) >= 0) {
            tripTrigger(machine, body.id, body.name + " entered it");
        }
        break;
    case MachineKind::Teleporter:
        teleport(machine, body);
        break;
    case MachineKind::Push:
        push(machine, body);
        break;
    case MachineKind::Hurt:
        // Everyone in it is hurt at once.
        if (machine.isReady() || state.quietUntil == machine.world.time()) {
            state.quietUntil = machine.world.time();
            state.readyAt = machine.after(plan.wait);
            dealDamage(machine.world, body, {plan.damage, plan.name});
        }
        break;
    default:
        beReached(machine, body);
    }
}

} // namespace

void senseBodies(World& world) {
    std::vector<Wake> ships;
    std::vector<Wake> robots;
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        const bool isShip = body.kind == ActorKind::Ship;
        const Box path{glm::min(body.position, body.previous.position),
                       glm::max(body.position, body.previous.position)};
        (isShip ? ships : robots)
            .push_back({path.grown(wallRadius(body) + kTouchMargin), id, isShip || path.min != path.max});
    }
    const MachinePlan& plan = world.level().machines();
    for (const MachinePlan::Sensor& sensor : plan.sensors) {
        for (const std::vector<Wake>* wakes : {&ships, &robots}) {
            for (const Wake& wake : wakes == &robots && sensor.shipsOnly ? std::span<const Wake>() : *wakes) {
                if (!sensor.field.overlaps(wake.bounds)) {
                    continue;
                }
                // As in Quake, a robot that keeps still sets nothing off, but a teleporter that is switched on takes
                // it.
                const LiveMachine machine(world, sensor.machine);
                const bool counts = wake.moved || (machine.plan.kind == MachineKind::Teleporter && machine.plan.named);
                Actor* body = world.edit(wake.body);
                if (counts && body != nullptr && machine.state.phase != MachinePhase::Gone &&
                    passedThrough(*body, sensor.field)) {
                    noticeBody(machine, *body);
                }
            }
        }
    }
}

} // namespace trichord
