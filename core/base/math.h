#pragma once

#include <numbers>

// Transcendental functions built from the operations that IEEE 754 rounds exactly, so that they give the same bits
// with every C library and build type. They are good to a few units in the last place.
namespace trichord::math {

inline constexpr double kPi = std::numbers::pi;

[[nodiscard]] constexpr double radians(double degrees) {
    return degrees * (kPi / 180);
}
[[nodiscard]] constexpr double degrees(double radians) {
    return radians * (180 / kPi);
}

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Exact at every quarter turn.
[[nodiscard]] SinCos sinCosTurns(double turns);
[[nodiscard]] inline SinCos sinCosDegrees(double degrees) {
    return sinCosTurns(degrees / 360);
}

[[nodiscard]] double exp(double x);
[[nodiscard]] double atan2(double y, double x);
/// Clamps its argument to ±1.
[[nodiscard]] double acos(double cosine);

} // namespace trichord::math
