#pragma once

#include "core/sim/aircraft/airframe.h"

namespace trichord {

/// What its speed along the nose becomes, in feet a second, by thrust and by gravity's `pull` along its path.
[[nodiscard]] double arcadeSpeedAfter(const Airframe& frame, double speed, double pull);

/// Turns and moves it through empty air.
void flyArcade(Airframe& frame);

} // namespace trichord
