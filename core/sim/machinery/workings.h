#pragma once

#include "core/sim/machinery/plan.h"
#include "core/sim/world.h"

// What the files of this folder share. Machines are named by their index in the plan.
namespace trichord {

inline constexpr Nanoseconds kNeverReady = std::numeric_limits<Nanoseconds>::max();

/// One machine of one world.
struct LiveMachine {
    LiveMachine(World& owner, std::uint32_t at)
        : world(owner), index(at), plan(owner.level().machines().all[at]), state(owner.editMachinery().machines[at]) {}

    [[nodiscard]] Box bounds() const { return {plan.bounds.min + state.offset, plan.bounds.max + state.offset}; }
    [[nodiscard]] bool isReady() const { return state.phase != MachinePhase::Gone && world.time() >= state.readyAt; }
    /// So many seconds from now; never, if they are negative.
    [[nodiscard]] Nanoseconds after(double seconds) const {
        return seconds < 0 ? kNeverReady : world.time() + toNanoseconds(seconds);
    }
    /// True at most once in so many seconds.
    bool mayRepeat(double seconds);
    /// Makes the level agree with the state.
    void place();
    Event& report(EventKind kind, std::string message);

    World& world;
    std::uint32_t index;
    const Machine& plan;
    MachineState& state;
};

/// What being the `target` of another does to it. `why` reads on from a colon: "pilot touched it".
void useMachine(LiveMachine machine, ActorId activator, const std::string& why);
/// Fires a trigger, if it is ready.
void tripTrigger(LiveMachine trigger, ActorId activator, const std::string& why);
/// Removes its `killtarget` and uses its `target`, after its `delay`.
void fireTargets(LiveMachine machine);
void fireDelayedTargets(World& world);

/// Starts a door, button, lift or train on its way out, or back.
void startOpening(LiveMachine machine, ActorId activator, const std::string& why);
void startClosing(LiveMachine machine, const std::string& why);
/// Opens every linked door, or closes them if they toggle.
void workDoors(LiveMachine door, ActorId activator, const std::string& why);
/// Where `open_all_doors` keeps a door.
[[nodiscard]] std::size_t stopOutOfTheWay(const Machine& door);
void moveMachine(LiveMachine machine, double seconds);

/// Moves the entity and whatever is in its way. Returns a body that cannot give way, where the move ends early.
[[nodiscard]] Actor* pushTo(LiveMachine machine, const Vec3& offset);

/// Sets off the machines whose fields have bodies in them.
void senseBodies(World& world);

} // namespace trichord
