#pragma once

#include "core/sim/world.h"

namespace trichord {

/// One step of a shot, after the ships have moved: home, fly, and explode on contact or old age.
void flyShot(World& world, Actor& shot, double seconds);

/// The shot's law, unless it has none or has burnt out.
[[nodiscard]] const GuidanceLaw* activeLaw(const World& world, const Actor& shot);

} // namespace trichord
