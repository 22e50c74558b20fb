#pragma once

#include "core/sim/pose.h"

namespace trichord {

/// How the horizon lies across the view from a cockpit. It needs no yaw or roll angle, so it holds in every attitude.
struct ArtificialHorizon {
    /// A unit vector across the horizon towards the sky, with x to the right and y down.
    Vec2 skyward{0, -1};
    /// How far the nose is above the horizon, from -90 to 90 degrees. The horizon lies that far against `skyward`.
    double pitch = 0;
};

[[nodiscard]] ArtificialHorizon horizonOf(const Orientation& orientation);

} // namespace trichord
