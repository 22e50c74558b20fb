#pragma once

#include "core/model/level.h"
#include "core/sim/actor_id.h"
#include "core/sim/clock.h"

namespace trichord {

class StateHasher;

enum class MachinePhase : std::uint8_t { Resting, Opening, Open, Closing, Gone };

struct MachineState {
    EntityId entity;
    MachinePhase phase = MachinePhase::Resting;
    Vec3 offset{0};
    /// The stop that it is at, or is making for.
    std::size_t stop = 0;
    /// It neither moves nor fires before then.
    Nanoseconds readyAt = 0;
    /// Nor does it hurt, or complain, again before then.
    Nanoseconds quietUntil = 0;
    double damageTaken = 0;
    std::int64_t uses = 0;
    /// Who last set it off.
    ActorId activator;
};

/// Targets that wait for their `delay`.
struct DelayedFiring {
    Nanoseconds at = 0;
    std::uint32_t machine = 0;
    ActorId activator;
};

struct MachineryState {
    /// One for each machine of the level's plan.
    std::vector<MachineState> machines;
    std::vector<DelayedFiring> delayed;
    /// The keys that ships have found, which they share.
    unsigned keys = 0;
    /// Whether a ship has reached a `trigger_changelevel`.
    bool exited = false;
    /// Whether the level's faults have been reported.
    bool started = false;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
