#pragma once

#include "core/geometry/vec.h"

namespace trichord {

/// The sky at one hour. Directions are unit vectors toward the thing, and colours are as a screen shows them.
struct Daylight {
    Vec3 sun{0, 0, 1};
    Vec3 moon{0, 0, -1};
    /// The sun by day and the moon by night. Its colour passes through black as they change over.
    Vec3 light{0, 0, 1};
    Vec3 lightColour{1};
    Vec3 ambient{0};

    Vec3 zenith{0};
    Vec3 horizon{0};
    /// Added to the sky around the sun.
    Vec3 glow{0};
    Vec3 sunColour{1};
    Vec3 cloudColour{1};
    Vec3 fogColour{0};
    /// 0 by day, and 1 when all the stars are out.
    double darkness = 0;
};

/// The moon goes round this many times for each turn of the sun. We chose it, so that a few days show every phase.
inline constexpr double kMoonRate = 0.9;

/// The hour counts from a midnight, and may be negative or past 24.
[[nodiscard]] Daylight daylightAt(double hour);

} // namespace trichord
