#include "core/sim/machinery/workings.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Relays that name one another would otherwise fire for ever.
constexpr int kMostFiringsInAStep = 1000;

void countUse(LiveMachine counter, ActorId activator, const std::string& why) {
    const std::int64_t left = counter.plan.count - ++counter.state.uses;
    if (left < 0) {
        return;
    }
    counter.state.activator = activator;
    counter.report(EventKind::Triggered, left > 0 ? fmt::format("needs {} more: {}", left, why) : "is complete: " + why)
        .numbers = {{"left", static_cast<double>(left)}};
    if (left == 0) {
        fireTargets(counter);
    }
}

void fireNow(LiveMachine machine, ActorId activator) {
    for (const std::uint32_t index : machine.plan.kills) {
        if (LiveMachine victim(machine.world, index); victim.state.phase != MachinePhase::Gone) {
            victim.state.phase = MachinePhase::Gone;
            victim.place();
            victim.report(EventKind::Triggered, "is removed: it is the killtarget of " + machine.plan.name);
        }
    }
    // Linked doors that share a name are worked once, or those that toggle would go straight back.
    std::vector<std::uint32_t> worked;
    for (const std::uint32_t index : machine.plan.targets) {
        if (const LiveMachine target(machine.world, index); std::ranges::find(worked, index) == worked.end()) {
            worked.insert(worked.end(), target.plan.linked.begin(), target.plan.linked.end());
            useMachine(target, activator, "it is the target of " + machine.plan.name);
        }
    }
}

} // namespace

bool LiveMachine::mayRepeat(double seconds) {
    if (world.time() < state.quietUntil) {
        return false;
    }
    state.quietUntil = after(seconds);
    return true;
}

void LiveMachine::place() {
    const bool switchedOff = plan.kind == MachineKind::ForceField && state.phase == MachinePhase::Open;
    if (plan.model != 0) {
        world.editLevel().place(plan.model, state.offset, state.phase != MachinePhase::Gone && !switchedOff);
    }
}

Event& LiveMachine::report(EventKind kind, std::string message) {
    Actor standIn{{bounds().centre()}};
    standIn.name = plan.name;
    return world.report(kind, standIn, std::move(message), world.find(state.activator));
}

void useMachine(LiveMachine machine, ActorId activator, const std::string& why) {
    constexpr double kTeleporterWindow = 0.2;
    MachineState& state = machine.state;
    if (state.phase == MachinePhase::Gone) {
        return;
    }
    switch (machine.plan.kind) {
    case MachineKind::Door:
        workDoors(machine, activator, why);
        break;
    case MachineKind::SecretDoor:
    case MachineKind::Button:
    case MachineKind::Train:
        startOpening(machine, activator, why);
        break;
    case MachineKind::Plat:
        if (state.uses++ == 0) {
            startClosing(machine, why);
        }
        break;
    case MachineKind::ForceField:
        state.phase = state.phase == MachinePhase::Open ? MachinePhase::Resting : MachinePhase::Open;
        machine.place();
        machine.report(EventKind::Triggered, (state.phase == MachinePhase::Open ? "goes off: " : "comes on: ") + why);
        break;
    case MachineKind::Trigger:
    case MachineKind::Relay:
        tripTrigger(machine, activator, why);
        break;
    case MachineKind::Counter:
        countUse(machine, activator, why);
        break;
    case MachineKind::Teleporter:
        state.quietUntil = machine.after(kTeleporterWindow);
        break;
    default:
        break;
    }
}

void tripTrigger(LiveMachine trigger, ActorId activator, const std::string& why) {
    if (!trigger.isReady()) {
        return;
    }
    const Machine& plan = trigger.plan;
    trigger.state.activator = activator;
    // One that a ship sits in fires five times a second, which is worth saying only once.
    if (plan.kind != MachineKind::Trigger || trigger.world.time() >= trigger.state.quietUntil) {
        trigger.report(EventKind::Triggered,
                       "fires: " + why + (plan.message.empty() ? "" : fmt::format(" (\"{}\")", plan.message)));
    }
    trigger.state.quietUntil = trigger.after(std::abs(plan.wait) + 0.5);
    trigger.state.readyAt = trigger.after(plan.wait);
    if (plan.wait < 0) {
        trigger.state.phase = MachinePhase::Gone;
        trigger.place();
    }
    fireTargets(trigger);
}

void fireTargets(LiveMachine machine) {
    if (!machine.plan.targets.empty() || !machine.plan.kills.empty()) {
        machine.world.editMachinery().delayed.push_back(
            {machine.after(machine.plan.delay), machine.index, machine.state.activator});
    }
}

void fireDelayedTargets(World& world) {
    std::vector<DelayedFiring>& queue = world.editMachinery().delayed;
    const auto isDue = [&](const DelayedFiring& firing) { return firing.at <= world.time(); };
    for (int fired = 0;; ++fired) {
        const auto next = std::ranges::find_if(queue, isDue);
        if (next == queue.end()) {
            return;
        }
        const DelayedFiring firing = *next;
        if (fired == kMostFiringsInAStep) {
            LiveMachine(world, firing.machine)
                .report(EventKind::Problem, "is in a loop of targets that never ends. Break the loop, or add a delay");
            std::erase_if(queue, isDue);
            return;
        }
        queue.erase(next);
        fireNow({world, firing.machine}, firing.activator);
    }
}

} // namespace trichord
