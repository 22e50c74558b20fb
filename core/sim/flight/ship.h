#pragma once

#include "core/sim/world.h"

namespace trichord {

/// The sphere that walls stop.
[[nodiscard]] double wallRadius(const Actor& actor);
/// Its radius as a target, in Descent units.
[[nodiscard]] double shipSize(const ShipRow& row, const Rules& rules);

/// Fills a new ship's state from its row. Does nothing to another kind of actor.
void launchShip(Actor& ship);

/// One step of the ship's own physics. It removes no actor.
void flyShip(World& world, Actor& ship, double seconds);

/// Destroys the ships that ran out of bounces, and the aircraft that crashed, in this step.
void removeWrecks(World& world);

} // namespace trichord
