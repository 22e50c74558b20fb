#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Forsaken's ticks in a second, and the rate of its frames unless the world's is chosen.
inline constexpr std::int64_t kForsakenHz = 71;

/// Forsaken's `framelag`: a frame's length in ticks, from its `real_framelag` in seconds.
[[nodiscard]] constexpr double framelagOf(double realFramelag) {
    return realFramelag * kForsakenHz;
}

/// Runs the frames that begin during the world's step. `push` is forward, right and up.
void flyForsaken(World& world, Actor& ship, const Vec3& push, bool nitro);

} // namespace trichord
