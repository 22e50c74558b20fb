#pragma once

#include "core/sim/aircraft/airframe.h"

namespace trichord {

/// Steers, speeds, brakes and straightens an aircraft that is on its wheels, and lifts it off when it can fly.
void rollOnGround(Airframe& frame);

} // namespace trichord
