#pragma once

#include "core/sim/flight/motion.h"

namespace trichord {

/// Steers a shot and says how it would move in so long, by its trajectory, its law or its pilot.
[[nodiscard]] Motion propel(World& world, Actor& shot, double seconds);

/// The same with neither steering nor thrust, as for the rest of a step after a bounce.
[[nodiscard]] Motion coast(const World& world, const Actor& shot, double seconds);

/// Whether gravity acts on it.
[[nodiscard]] bool isFalling(const Actor& shot);

/// Whether its shooter is steering it.
[[nodiscard]] bool isGuided(const World& world, const Actor& shot);

} // namespace trichord
