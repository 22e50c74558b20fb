#pragma once

#include "core/sim/aircraft/airframe.h"

namespace trichord {

/// Accelerations, in ft/s².
struct AirForces {
    /// Lift and side force, which are square to the velocity.
    Vec3 across{0};
    double drag = 0;
    /// Along the nose.
    double thrust = 0;
};
/// At this velocity, in feet a second, and its present attitude.
[[nodiscard]] AirForces airForcesOn(const Airframe& frame, const Vec3& velocity);

/// In degrees. Positive when the air meets the wing from below.
[[nodiscard]] double angleOfAttackOf(const Orientation& axes, const Vec3& velocity);

/// Turns and moves it through empty air.
void flyAerodynamic(Airframe& frame);

} // namespace trichord
