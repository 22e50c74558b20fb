#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Moves a Descent 3 ship under a force for one step, and responds to each wall and body that it meets.
void moveAmongWalls(World& world, Actor& ship, const Vec3& force, double seconds);

} // namespace trichord
