#pragma once

#include "core/sim/world.h"

namespace trichord {

/// A ship's shot, as robots learn of it.
struct Gunshot {
    ActorId shooter;
    /// Finds nothing if the shot took no time.
    ActorId shot;
    /// In level units; 0 if the sound has no range of its own.
    double soundRange = 0;
};

/// What every robot needs to know of the world, gathered once a step.
struct Roster {
    explicit Roster(const World& world);

    std::vector<ActorId> ships;
    /// Those that think.
    std::vector<ActorId> robots;
    /// Ships and robots that think, by team.
    std::vector<std::pair<std::int64_t, std::vector<ActorId>>> teams;
    /// One for each ship that has just fired.
    std::vector<Gunshot> gunshots;
};

/// Whether a robot sees a target, and the figures that decided it. Lengths are in level units.
struct Sighting {
    SightResult result = SightResult::NoTarget;
    double cosine = 1;
    double gap = 0;
    double range = 0;
};

/// How far it sees into other rooms, in level units.
[[nodiscard]] double sightRange(const World& world, const Actor& robot);
[[nodiscard]] Sighting judgeSight(const World& world, const Actor& robot, const Actor& target);
/// "31° off its 25° view".
[[nodiscard]] std::string describe(const Sighting& sighting, const Actor& robot);

/// Whether the robot is within the rules' view cone of the ship, with no wall between.
[[nodiscard]] bool isOnScreenOf(const World& world, const Actor& ship, const Actor& robot);

/// Whether it has seen or heard its target within the last 2 s, as firing requires.
[[nodiscard]] bool hasJustSensed(const World& world, const Actor& robot);

/// Gives a robot that starts alert its nearest enemy as a target, sensed now.
void senseNearestEnemy(const World& world, const Roster& roster, Actor& robot);

/// One step of looking, listening and forgetting.
void sense(World& world, const Roster& roster, Actor& robot, double seconds);

} // namespace trichord
