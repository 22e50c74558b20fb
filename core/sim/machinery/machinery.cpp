#include "core/sim/machinery/machinery.h"

#include "core/sim/flight/ship.h"
#include "core/sim/machinery/workings.h"
#include "core/sim/state_hasher.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Seconds between a locked door's complaints, as in Quake.
constexpr double kComplaintInterval = 2;

MachineState startingState(const Machine& machine, const Rules& rules) {
    // Quake's easy, normal and hard, for Descent's five difficulties.
    constexpr std::array<unsigned, 5> kSkills{1, 1, 2, 4, 4};
    MachineState state{.entity = machine.entity};
    if ((machine.absentOn & kSkills[static_cast<std::size_t>(rules.difficulty)]) != 0) {
        state.phase = MachinePhase::Gone;
    } else if (machine.isDoor() && rules.openAllDoors) {
        state.stop = stopOutOfTheWay(machine);
        state.phase = state.stop == 0 ? MachinePhase::Resting : MachinePhase::Open;
    } else if (machine.kind == MachineKind::Plat && machine.named) {
        state = {.entity = machine.entity, .phase = MachinePhase::Open, .stop = 1, .readyAt = kNeverReady};
    } else if (machine.kind == MachineKind::Train && !machine.named && !machine.stops.empty()) {
        state.phase = MachinePhase::Opening;
    } else if (machine.kind == MachineKind::ForceField && machine.startsOpen) {
        state.phase = MachinePhase::Open;
    }
    state.offset = machine.stops.empty() ? Vec3(0) : machine.stops[state.stop].offset;
    return state;
}

/// Whether an edit has left the machine's way as it was, as far as its state can tell.
bool stillFits(const MachineState& state, const Machine& machine) {
    if (machine.stops.empty()) {
        return state.offset == Vec3(0) && state.stop == 0;
    }
    const bool halted = state.phase == MachinePhase::Resting || state.phase == MachinePhase::Open;
    return state.stop < machine.stops.size() && machine.travel().grown(1e-6).contains(state.offset) &&
           (!halted || state.offset == machine.stops[state.stop].offset);
}

void watchPlaced(LiveMachine watcher) {
    World& world = watcher.world;
    MachineState& state = watcher.state;
    if (!state.activator && !world.machinery().started) {
        const auto placed =
            std::ranges::find(world.bodies(), watcher.plan.entity, [&](ActorId id) { return world.find(id)->entity; });
        state.activator = placed != world.bodies().end() ? *placed : ActorId();
    } else if (state.activator && world.find(state.activator) == nullptr) {
        state.phase = MachinePhase::Gone;
        if (!watcher.plan.targets.empty() || !watcher.plan.kills.empty()) {
            watcher.report(EventKind::Triggered, "fires: it is gone");
            fireTargets(watcher);
        }
    }
}

void touchDoor(LiveMachine door, const Actor& body) {
    const Machine& plan = door.plan;
    const unsigned missing = plan.keys & ~door.world.machinery().keys;
    if (opensFor(door.world, plan.model, body)) {
        if (door.state.phase == MachinePhase::Resting) {
            workDoors(door, body.id, body.name + (plan.keys != 0 ? " has the key" : " touched it"));
        }
        return;
    }
    // A secret door keeps quiet, unless it has a message.
    if (body.kind != ActorKind::Ship || door.state.phase != MachinePhase::Resting || plan.startsOpen ||
        (plan.kind == MachineKind::SecretDoor && plan.message.empty()) || !door.mayRepeat(kComplaintInterval)) {
        return;
    }
    std::string why = plan.health > 0 ? "it must be shot" : "it opens from elsewhere";
    if (missing != 0) {
        why = (missing & Machine::kGoldKey) != 0 ? "it needs the gold key" : "it needs the silver key";
    }
    door.state.activator = body.id;
    door.report(EventKind::Blocked, fmt::format("stays shut for {}: {}{}", body.name, why,
                                                plan.message.empty() ? "" : fmt::format(" (\"{}\")", plan.message)));
}

void damageMachine(LiveMachine machine, const Actor& shot, double damage) {
    MachineState& state = machine.state;
    const bool listens = state.phase == MachinePhase::Resting && machine.isReady();
    if (machine.plan.health <= 0 || damage <= 0 || !listens) {
        return;
    }
    state.damageTaken += damage;
    if (state.damageTaken >= machine.plan.health) {
        state.damageTaken = 0;
        useMachine(machine, shot.kind == ActorKind::Shot ? shot.shot.shooter : shot.id, shot.name + " hit it");
    }
}

std::optional<LiveMachine> machineOf(World& world, std::uint32_t model) {
    const MachinePlan& plan = world.level().machines();
    return plan.ofModel(model) != nullptr ? std::optional(LiveMachine(world, plan.indexOfModel[model])) : std::nullopt;
}

} // namespace

void MachineryState::addTo(StateHasher& hash) const {
    if (machines.empty()) {
        return;
    }
    for (const MachineState& state : machines) {
        hash.add(static_cast<int>(state.phase), state.offset, state.stop, state.readyAt, state.quietUntil,
                 state.damageTaken, state.uses, state.activator);
    }
    for (const DelayedFiring& firing : delayed) {
        hash.add(firing.at, firing.machine, firing.activator);
    }
    hash.add(keys, exited, started);
}

void resetMachinery(World& world) {
    MachineryState& machinery = world.editMachinery();
    const std::vector<MachineState> before = std::exchange(machinery.machines, {});
    const std::vector<DelayedFiring> delayed = std::exchange(machinery.delayed, {});
    machinery.started = false;
    for (const Machine& machine : world.level().machines().all) {
        const auto index = static_cast<std::uint32_t>(machinery.machines.size());
        const auto old = std::ranges::find(before, machine.entity, &MachineState::entity);
        const bool kept = old != before.end() && stillFits(*old, machine);
        machinery.machines.push_back(kept ? *old : startingState(machine, world.rules()));
        LiveMachine(world, index).place();
        for (const DelayedFiring& firing : delayed) {
            if (before[firing.machine].entity == machine.entity) {
                machinery.delayed.push_back({firing.at, index, firing.activator});
            }
        }
    }
}

void runMachinery(World& world, double seconds) {
    const MachinePlan& plan = world.level().machines();
    MachineryState& machinery = world.editMachinery();
    if (plan.all.empty()) {
        return;
    }
    for (const auto& [index, fault] : machinery.started ? decltype(plan.faults)() : plan.faults) {
        LiveMachine(world, index).report(EventKind::Problem, fault);
    }
    senseBodies(world);
    for (const std::uint32_t index : plan.watchers) {
        if (machinery.machines[index].phase != MachinePhase::Gone) {
            watchPlaced({world, index});
        }
    }
    machinery.started = true;
    fireDelayedTargets(world);
    for (const std::uint32_t index : plan.movers) {
        const MachinePhase phase = machinery.machines[index].phase;
        if (phase != MachinePhase::Gone && (phase != MachinePhase::Resting || world.rules().openAllDoors)) {
            moveMachine({world, index}, seconds);
        }
    }
}

void touchEntity(World& world, const Actor& body, const Contact& contact) {
    const auto machine = machineOf(world, contact.model);
    if (machine && machine->plan.isDoor()) {
        touchDoor(*machine, body);
    } else if (machine && machine->plan.kind == MachineKind::Button && machine->plan.health == 0 &&
               body.kind == ActorKind::Ship && machine->state.phase == MachinePhase::Resting) {
        startOpening(*machine, body.id, body.name + " touched it");
    }
}

void damageEntity(World& world, const Actor& shot, const Contact& contact, double damage) {
    if (const auto machine = machineOf(world, contact.model)) {
        damageMachine(*machine, shot, damage);
    }
}

void splashEntities(World& world, const Actor& shot, const Vec3& centre, double radius, double damage) {
    for (const std::uint32_t index : world.level().machines().shootable) {
        const LiveMachine machine(world, index);
        if (!machine.bounds().grown(radius).contains(centre)) {
            continue;
        }
        const Separation apart = world.level().separationFrom(machine.plan.model, centre);
        const double distance = std::max(apart.distance, 0.0);
        const Vec3 beside = centre - apart.normal * std::max(distance - CollisionLevel::kSkin, 0.0);
        if (distance < radius && world.level().lineIsClear(centre, beside)) {
            damageMachine(machine, shot, damage * (1 - distance / radius));
        }
    }
}

bool opensFor(const World& world, std::uint32_t model, const Actor& body) {
    const Machine* door = world.level().machines().ofModel(model);
    if (door == nullptr || door->kind != MachineKind::Door || door->startsOpen) {
        return false;
    }
    if (door->keys != 0) {
        return body.kind == ActorKind::Ship && (door->keys & ~world.machinery().keys) == 0;
    }
    return !door->named && door->health == 0;
}

bool routeIsOpen(const World& world, const Actor& body, const Vec3& from, const Vec3& to) {
    const CollisionLevel& level = world.level();
    return std::ranges::all_of(level.entitiesAlong(from, to - from, wallRadius(body)), [&](std::uint32_t model) {
        // A door that is already open will get no further out of the way.
        return opensFor(world, model, body) &&
               world.machinery().machines[level.machines().indexOfModel[model]].phase != MachinePhase::Open;
    });
}

} // namespace trichord
