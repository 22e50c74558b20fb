#pragma once

#include "core/model/project.h"
#include "core/sim/weapons/readout.h"
#include "core/sim/world.h"

namespace trichord {

/// The project's tables and rules, on a level that may be null.
[[nodiscard]] WorldSetup worldSetup(const Project& project, std::shared_ptr<const CompiledLevel> level);

/// The level's `info_player_start`, or failing that another game's start point.
[[nodiscard]] std::optional<Pose> playerStart(const CompiledLevel& level);

/// The player as the level starts it: in the aircraft that its start point names, or else in the rules' ship. With a
/// `camera` it begins there instead, and an aircraft is then in flight.
[[nodiscard]] Spawn playerSpawn(const Project& project, const CompiledLevel& level,
                                const std::optional<Pose>& camera = {});

/// Adds the level's `robot` and `ship` entities, and those that the rules map to rows. Mapped robots stand on the
/// floor. One whose row is missing is left out, with a `Problem` event.
void spawnLevelRobots(World& world);

struct Play {
    World world;
    ActorId player;
};

/// Starts at `camera` if `fromCamera` is set or the level has no start point. A camera outside the level gives way to
/// the start point.
[[nodiscard]] Result<Play> startPlay(const Project& project, std::shared_ptr<const CompiledLevel> level,
                                     const Pose& camera = {}, bool fromCamera = false);

struct Hud {
    /// Level units a second.
    double speed = 0;
    double shields = 0;
    /// From 0 to 1.
    double afterburner = 0;
    /// What primary fire launches.
    std::string weapon;
    /// The target of the newest shot that has one, or else the one that a shot fired now would take.
    ActorId target;
    /// "Locked: Drone 1", "Will lock: Drone 1", "Drone 1: 31° off a 25° cone" or "No target".
    std::string lock;
    int enemiesLeft = 0;

    double fullShields = 0;
    double energy = 0;
    double armour = 0;
    /// Seconds of afterburner left.
    double tank = 0;
    /// Seconds of cloak left.
    double cloak = 0;
    /// The selected launcher, its mode, its phase and its ammo.
    LauncherReadout launcher;
    /// Counted from 0, among those that the ship carries.
    std::size_t selectedLauncher = 0;
    std::size_t launcherCount = 0;

    struct TargetHealth {
        std::string name;
        double shields = 0;
        double fullShields = 0;
    };
    /// Only if the launcher's view grants it.
    std::optional<TargetHealth> targetHealth;
};

/// Nothing once the ship is gone.
[[nodiscard]] std::optional<Hud> hudOf(const World& world, ActorId ship);

} // namespace trichord
