#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Gives a new aircraft its airspeed, or stands it on the ground.
void launchAircraft(World& world, Actor& aircraft, const Spawn& spawn);

/// One step. It removes no actor: one that crashes is left `wrecked`.
void flyAircraft(World& world, Actor& aircraft, double seconds);

} // namespace trichord
