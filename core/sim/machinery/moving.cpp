#include "core/sim/machinery/workings.h"
#include "core/sim/weapons/damage.h"

namespace trichord {
namespace {

// Quake's figures, in seconds.
constexpr double kSecretPause = 1;
constexpr double kCornerPause = 0.1;
/// Our choice. Quake crushes in every frame, and so harder at higher rates.
constexpr double kCrushInterval = 0.5;

std::string verbOf(MachineKind kind, bool opening) {
    switch (kind) {
    case MachineKind::Button:
        return opening ? "is pressed" : "comes back out";
    case MachineKind::Plat:
        return opening ? "rises" : "descends";
    case MachineKind::Train:
        return opening ? "sets off" : "stops";
    default:
        return opening ? "opens" : "closes";
    }
}

bool isHeld(const LiveMachine& machine) {
    return machine.plan.isDoor() && machine.world.rules().openAllDoors;
}

void arriveAtCorner(LiveMachine train) {
    const Machine& plan = train.plan;
    const double wait = plan.stops[train.state.stop].wait;
    const auto next = train.state.stop + 1 < plan.stops.size() ? train.state.stop + 1 : plan.loopsTo;
    if (wait < 0 || !next) {
        train.state.phase = MachinePhase::Open;
        train.state.readyAt = kNeverReady;
        train.report(EventKind::Moved, wait < 0 ? "stops: its corner's wait is negative" : "stops: its path ends");
        return;
    }
    train.state.stop = *next;
    train.state.readyAt = train.after(wait > 0 ? wait : kCornerPause);
}

void arrive(LiveMachine machine) {
    MachineState& state = machine.state;
    const bool opening = state.phase == MachinePhase::Opening;
    if (machine.plan.kind == MachineKind::Train) {
        arriveAtCorner(machine);
    } else if (state.stop != (opening ? machine.plan.stops.size() - 1 : 0)) {
        state.stop = opening ? state.stop + 1 : state.stop - 1;
        state.readyAt = machine.after(kSecretPause);
    } else if (opening) {
        state.phase = MachinePhase::Open;
        state.readyAt = machine.after(machine.plan.toggles ? -1 : machine.plan.wait);
        if (machine.plan.kind == MachineKind::Button) {
            fireTargets(machine);
        }
    } else {
        state.phase = MachinePhase::Resting;
    }
}

void beBlocked(LiveMachine machine, Actor& body) {
    const Machine& plan = machine.plan;
    const std::string why = body.name + " is in the way";
    const bool reverses =
        plan.kind == MachineKind::Plat || (plan.kind == MachineKind::Door && plan.wait >= 0 && !isHeld(machine));
    if (machine.mayRepeat(kCrushInterval)) {
        machine.state.activator = body.id;
        machine.report(EventKind::Blocked, "is blocked: " + why);
        if (plan.damage > 0) {
            dealDamage(machine.world, body, {plan.damage, "the crush of " + plan.name});
        }
    }
    if (reverses && machine.state.phase == MachinePhase::Closing) {
        startOpening(machine, machine.state.activator, why);
    } else if (reverses) {
        startClosing(machine, why);
    }
}

/// For `open_all_doors`, switched on during play.
void holdOpen(LiveMachine door) {
    const std::string why = "the rule open_all_doors is on";
    if (door.plan.startsOpen) {
        startClosing(door, why);
    } else if (door.state.phase != MachinePhase::Open) {
        door.state.phase = door.state.phase == MachinePhase::Closing ? MachinePhase::Resting : door.state.phase;
        startOpening(door, {}, why);
    }
}

} // namespace

std::size_t stopOutOfTheWay(const Machine& door) {
    return door.startsOpen ? 0 : door.stops.size() - 1;
}

void startOpening(LiveMachine machine, ActorId activator, const std::string& why) {
    MachineState& state = machine.state;
    const Machine& plan = machine.plan;
    const bool turnsBack = state.phase == MachinePhase::Closing && plan.kind != MachineKind::SecretDoor;
    if ((state.phase != MachinePhase::Resting && !turnsBack) || plan.stops.size() < 2 ||
        (isHeld(machine) && plan.startsOpen)) {
        return;
    }
    state.phase = MachinePhase::Opening;
    state.stop = 1;
    state.readyAt = 0;
    state.activator = activator;
    machine.report(EventKind::Moved, verbOf(plan.kind, true) + ": " + why).numbers = {{"speed", plan.speed}};
    if (plan.isDoor()) {
        fireTargets(machine);
    }
}

void startClosing(LiveMachine machine, const std::string& why) {
    MachineState& state = machine.state;
    if (state.phase == MachinePhase::Opening || state.phase == MachinePhase::Open) {
        state.phase = MachinePhase::Closing;
        state.stop = machine.plan.stops.size() - 2;
        state.readyAt = 0;
        machine.report(EventKind::Moved, verbOf(machine.plan.kind, false) + ": " + why);
    }
}

void workDoors(LiveMachine door, ActorId activator, const std::string& why) {
    const MachinePhase phase = door.state.phase;
    const bool closes = door.plan.toggles && (phase == MachinePhase::Opening || phase == MachinePhase::Open);
    for (const std::uint32_t index : door.plan.linked) {
        LiveMachine each(door.world, index);
        if (closes && !isHeld(each)) {
            startClosing(each, why);
        } else if (each.state.phase == MachinePhase::Open && !each.plan.toggles) {
            each.state.readyAt = each.after(each.plan.wait);
        } else {
            startOpening(each, activator, why);
        }
    }
}

void moveMachine(LiveMachine machine, double seconds) {
    MachineState& state = machine.state;
    if (isHeld(machine)) {
        holdOpen(machine);
    } else if (state.phase == MachinePhase::Open && machine.isReady()) {
        startClosing(machine, "its wait is over");
    }
    if ((state.phase != MachinePhase::Opening && state.phase != MachinePhase::Closing) || !machine.isReady()) {
        return;
    }
    const Vec3 goal = machine.plan.stops[state.stop].offset;
    const double left = glm::distance(goal, state.offset);
    const double stride = machine.plan.speed * seconds;
    const bool arrives = left <= stride + 1e-6;
    if (Actor* blocker = pushTo(machine, arrives ? goal : state.offset + (goal - state.offset) * (stride / left))) {
        beBlocked(machine, *blocker);
    } else if (arrives) {
        arrive(machine);
    }
}

} // namespace trichord
