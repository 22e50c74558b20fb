#pragma once

#include "core/sim/actor.h"

namespace trichord {

enum class EventKind : std::uint8_t {
    Fired,
    Locked,
    LockLost,
    BurntOut,
    Hit,
    Splashed,
    Destroyed,
    Missed,
    /// A shot was still flying when its scenario ended.
    InFlight,
    /// An actor overlapped a wall and was moved clear.
    Nudged,
    /// The tables or the level prevented something, such as a shot.
    Problem,
    /// A trigger fired, or an entity was switched or removed.
    Triggered,
    /// A door, button, lift or train set off or stopped.
    Moved,
    /// A door stayed shut, or a body was in a moving entity's way.
    Blocked,
    Teleported,
    /// By the level, and not by a weapon.
    Harmed,
    Exited,
    /// A ship bounced off a wall, or stuck to one.
    Bumped,
    /// A Forsaken ship ended a move outside its group.
    Respawned,
    /// A robot saw or heard its target, or was shot.
    Noticed,
    /// A robot looked for its target and did not see it, for a new reason.
    Unseen,
    /// A robot stopped being alert, or went dormant.
    Calmed,
    Dodged,
    /// A fear test passed.
    Fled,
    /// All of a fear test's conditions held, but its roll failed.
    StoodFirm,
    /// A robot's flight ended.
    Rallied,
    /// A loaded battery did not fire, for a new reason.
    HeldFire,
    /// No path that a robot or the bot fits leads where it wants to go.
    NoRoute,
    /// A shot made another, by its `death_proj`, `transit` or spam.
    Spawned,
    Ignited,
    /// A fire took shields.
    Burned,
    Alarm,
    PickedUp,
    Switched,
    Detonated,
    OutOfAmmo,
    TookOff,
    Landed,
    /// An aircraft met the ground, a wall or a body, and not as it should. The message says why; `Destroyed` follows.
    Crashed,
    /// An aircraft's wing passed the angle of its greatest lift.
    Stalled,
};

/// In snake_case, as in JSON output.
[[nodiscard]] std::string_view eventKindName(EventKind kind);

struct Event {
    Nanoseconds time = 0;
    EventKind kind = EventKind::Problem;
    ActorId actor;
    std::string actorName;
    /// The target, or the shot that was fired.
    ActorId other;
    std::string otherName;
    Vec3 position{0};
    /// Reads on from the actor's name: "missed Drone 1 by 83 units: never locked: 31° off a 25° cone".
    std::string message;
    /// The figures behind the message, in level units and degrees.
    std::vector<std::pair<std::string, double>> numbers;
    /// For a miss, the field of the projectile's row that would most likely mend it. Empty if none would.
    std::string_view fieldToTune;
    /// For what a shot did: the `other` of the `Fired` event that began it, through any number of spawns.
    ActorId origin;
};

/// The actor's name, then the message.
[[nodiscard]] std::string describe(const Event& event);

} // namespace trichord
