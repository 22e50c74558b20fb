#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Decides what a robot does about its target, turns it and moves it. `dodgePush` is the sum of its dodges, and
/// `aimPoint` is where it would fire, if it has just sensed its target.
void steer(World& world, Actor& robot, const Vec3& dodgePush, const std::optional<Vec3>& aimPoint, double seconds);

} // namespace trichord
