#pragma once

#include "core/sim/draw_list.h"
#include "core/sim/weapons/battlefield.h"

// The looks of explosions under the sky, and of what goes with an aircraft.
namespace trichord {

/// A flash, a ball of fire that swells as it fades, and smoke that rises for as long as the explosion is kept.
void drawFireball(DrawList& list, const Explosion& blast, double age);

/// Its engine's flame, its shadow and its bounding square, as the options allow.
void drawAircraftEffects(DrawList& list, const World& world, const Actor& aircraft, const Pose& pose,
                         const DrawOptions& options);

} // namespace trichord
