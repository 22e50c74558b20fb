#pragma once

#include "core/sim/world.h"

namespace trichord {

/// The sphere that walls stop.
[[nodiscard]] double wallRadius(const Actor& actor);

/// One step of Descent 3 flight: turn, thrust, and slide along whatever is in the way.
void flyShip(const World& world, Actor& ship, double seconds);

} // namespace trichord
