#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Descent 3's g², which weighs the torque that rolls a ship upright. The bank is in angle units, from 0 to 65536.
[[nodiscard]] double levellingWeight(const Quirks& quirks, double bank);

/// Pitch, heading and bank torque that right a ship, as multiples of `full_rotthrust`. The ship must be without its
/// turn-roll. `setting` is 0, 1 or 2, and `banking` says whether the pilot is rolling it.
[[nodiscard]] Vec3 levellingTorque(const Quirks& quirks, const Actor& ship, std::int64_t setting, bool banking);

/// One step of Descent 3's rotation: controls, levelling and turn-roll.
void turnShip(const World& world, Actor& ship, bool outdoors, bool thrusting, double seconds);

} // namespace trichord
