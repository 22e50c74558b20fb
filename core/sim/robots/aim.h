#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Seconds until a shot meets a target that keeps its speed along the line between them. Nothing if it never does.
[[nodiscard]] std::optional<double> timeToMeet(const Vec3& muzzle, const Actor& target, double shotSpeed);

/// Where a robot aims a shot of that speed, which is infinite for one that takes no time.
[[nodiscard]] Vec3 aimPointOf(const World& world, const Actor& robot, const Actor& target, double shotSpeed);

/// The full width of a robot's spread about each axis, in angle units.
[[nodiscard]] double spreadWidth(const Rules& rules, double fireSpread);

/// Turns a gun by three random angles within the spread.
[[nodiscard]] Orientation scattered(const Rules& rules, const Orientation& gun, double fireSpread, Random& random);

} // namespace trichord
