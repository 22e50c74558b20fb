#pragma once

#include "core/sim/weapons/pursuit.h"

// Hitscans, beams and contact weapons.
namespace trichord {

/// Traces every pellet, as at the moment of firing, and ends the shot.
void resolveInstantShot(World& world, Actor& shot);

/// What a contact shot that is not yet fired would touch, if anything.
[[nodiscard]] ActorId touchedByContact(const World& world, const Actor& shot);

/// Reports why a shot that left along `direction` did not hit its quarry.
void reportInstantMiss(World& world, Actor& shot, const Vec3& direction);

} // namespace trichord
