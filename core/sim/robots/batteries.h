#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Fires each battery that may. Gives the point that the robot should face, if it has just sensed its target.
[[nodiscard]] std::optional<Vec3> runBatteries(World& world, Actor& robot, double seconds);

} // namespace trichord
