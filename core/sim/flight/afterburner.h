#pragma once

#include "core/model/rules.h"
#include "core/sim/actor.h"

namespace trichord {

/// How much harder the afterburner pushes with so many seconds in its tank.
[[nodiscard]] double afterburnerPunch(const Quirks& quirks, double tank);

/// Drains or refills the tank. While it burns, returns what replaces the forward control.
[[nodiscard]] std::optional<double> runAfterburner(const Quirks& quirks, Actor& ship, double seconds);

} // namespace trichord
