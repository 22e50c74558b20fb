#pragma once

#include "core/model/level.h"
#include "core/model/weapon_rows.h"
#include "core/sim/random.h"
#include "core/sim/weapons/weapon_state.h"

#include <map>

// What weapons keep in a world besides its actors. Lengths are in level units.
namespace trichord {

/// One for each pull of a trigger, whatever the pellets, and none for what shots spawn.
struct ShotFired {
    ActorId shooter;
    /// Finds nothing once it has ended, as one that arrives at once already has.
    ActorId shot;
    std::int64_t team = 0;
    Vec3 position{0};
    Vec3 direction{1, 0, 0};
    /// Infinite if it arrives at once.
    double speed = 0;
    double radius = 0;
};

struct AlarmRaised {
    ActorId owner;
    std::int64_t team = 0;
    Vec3 position{0};
    double radius = 0;
};

struct DamageDealt {
    /// The shooter, if there was one.
    ActorId attacker;
    ActorId victim;
    /// Shields lost.
    double amount = 0;
};

/// What happened in one step, for robots to hear and feel.
struct StepLog {
    std::vector<ShotFired> shots;
    std::vector<AlarmRaised> alarms;
    std::vector<DamageDealt> damage;
};

/// What an explosion, or any other event, leaves to be drawn for a while.
struct Explosion {
    static constexpr Nanoseconds kKept = 4 * kSecond;

    Nanoseconds time = 0;
    Vec3 position{0};
    double radius = 0;
    Vec3 color{1};
    /// For the directions of sparks.
    Random random;
    /// The bends in the path from `origin` to `position`.
    std::vector<Vec3> trail;
    Visual visual = Visual::Explosion;
    TrailStyle style = TrailStyle::None;
    Vec3 origin{0};
    /// Out of the surface, or back along the shot.
    Vec3 normal{0, 0, 1};
    double splashRadius = 0;
};

struct Pickup {
    std::shared_ptr<const PickupRow> row;
    Vec3 position{0};
    /// The level entity that placed it, if any.
    EntityId entity;
    /// It is there from this time on.
    Nanoseconds backAt = 0;
};

struct Battlefield {
    StepLog thisStep;
    StepLog lastStep;
    std::vector<Pickup> pickups;
    /// The shots that are chaff, and those that have health, oldest first.
    std::vector<ActorId> chaff;
    std::vector<ActorId> shootable;
    /// How many families of shots there have been, and how many shots each living one has spawned.
    std::uint64_t volleys = 0;
    std::map<std::uint64_t, std::int64_t> spawnCounts;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
