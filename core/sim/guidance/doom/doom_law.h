#pragma once

#include "core/sim/guidance/guidance.h"

namespace trichord {

/// The law named "doom": a projectile runs through its row's `doom.frames` at 35 tics a second.
[[nodiscard]] std::shared_ptr<const GuidanceLaw> doomSeeking();

} // namespace trichord
