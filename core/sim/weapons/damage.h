#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Damage that no shot dealt.
struct Harm {
    double amount = 0;
    /// Reads on from "took 5 from": "a wall".
    std::string_view cause = "the level";
    ActorId attacker;
    bool ignoresArmour = false;
    EventKind kind = EventKind::Harmed;
    /// For `Event::origin`.
    ActorId origin;
};

/// Hurts any actor, reports it, and removes a body that it destroys. `victim` stays readable until the step ends, but
/// `World::bodies` may change. Returns whether it survives.
bool dealDamage(World& world, Actor& victim, const Harm& harm);

/// Adds a velocity, in level units a second, unless the victim cannot be moved.
void knockBack(Actor& victim, const Vec3& velocity);

/// What a shot's impact damage does to an actor that it strikes along `direction`.
void dealImpact(World& world, const Actor& shot, Actor& victim, const Vec3& direction);
/// The same for the door or button, if any, that it strikes.
void dealImpact(World& world, const Actor& shot, const Contact& wall);
/// What its splash damage does to all but `struck`. Returns whether it reached anyone.
bool dealSplash(World& world, const Actor& shot, ActorId struck);
/// Sounds the alarm of either of the shot's damages that has one.
void raiseAlarms(World& world, const Actor& shot);

/// One step of every fire.
void runFires(World& world);

[[nodiscard]] bool isCloaked(const World& world, const Actor& actor);
[[nodiscard]] bool isBurning(const World& world, const Actor& actor);

} // namespace trichord
