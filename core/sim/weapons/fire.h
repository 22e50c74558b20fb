#pragma once

#include "core/sim/weapons/armoury.h"
#include "core/sim/world.h"

// Puts shots into the world. None flies or hurts until the bodies have moved, so these are safe to call at any time.
namespace trichord {

struct FireOrder {
    /// The projectile's `dirtype` is relative to this.
    Pose muzzle;
    /// How far it is moved along its aim at the start, walls allowing.
    double clearance = 0;
    /// Multiplies its speed and thrust.
    double speedFactor = 1;
    /// From 0 to 1.
    double charge = 1;
    /// Whom it is meant for, if that is known: it saves a search, and a miss is measured against it.
    ActorId target;
};

/// Fires every pellet, whatever the shooter's timers and ammo, and returns the first. Returns none for a contact
/// projectile that would touch nothing. `World::armoury` has the kits.
ActorId fireProjectile(World& world, const Actor& shooter, const ProjectileKit& kit, const FireOrder& order);
/// The same, for a mode of one of the shooter's launchers, both counted from 0. Returns none if there is no such mode.
ActorId fireMode(World& world, const Actor& shooter, std::size_t launcher, std::size_t mode, const FireOrder& order);

/// A shot fires another, unless its family has reached the rule `spawn_cap`. `field` is the reference that says so.
void spawnFromShot(World& world, const Actor& parent, const ProjectileKit& kit, const FireOrder& order,
                   std::string_view field);

/// The shot that would be fired, before any spread. It is not in the world.
[[nodiscard]] Actor draftShot(const World& world, const Actor& shooter, const ProjectileKit& kit,
                              const FireOrder& order);

/// Lets the shot's law set it up, if it has not yet.
void launchGuidance(World& world, Actor& shot);

/// In level units a second, with no speed factor. Infinite if it arrives at once.
[[nodiscard]] double launchSpeed(const World& world, const ProjectileRow& row);

/// A direction for a `dirtype` other than `Auto`, which gives `facing`. With no surface, the normal is up.
[[nodiscard]] Vec3 directionOf(DirType dirtype, const Vec3& facing, const std::optional<Vec3>& surface);

/// The nose turned by one draw of the row's spread.
[[nodiscard]] Vec3 spreadDirection(const ProjectileRow& row, const Orientation& aim, Random& random);

} // namespace trichord
