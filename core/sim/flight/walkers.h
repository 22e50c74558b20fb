#pragma once

#include "core/sim/world.h"

// Doom's and Quake's players, as they move on a floor, but with no floor needed. `push` is forward, right and up.
namespace trichord {

/// At 35 tics a second, whatever the world's rate.
void walkAsDoom(World& world, Actor& ship, const Vec3& push);
void walkAsQuake(World& world, Actor& ship, const Vec3& push, double seconds);

} // namespace trichord
