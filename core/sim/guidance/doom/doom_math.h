#pragma once

#include <cstdint>
#include <span>

// Doom's integer arithmetic. Everything wraps, as it does in the engine.
namespace trichord::doom {

/// 65536 to a map unit.
using Fixed = std::int32_t;
/// 2^32 to a turn, anticlockwise from +x.
using Angle = std::uint32_t;

inline constexpr Fixed kUnit = 65536;
inline constexpr Angle kQuarterTurn = 1U << 30U;
inline constexpr Angle kHalfTurn = 1U << 31U;
inline constexpr std::int64_t kTicRate = 35;

[[nodiscard]] constexpr Fixed wrapped(std::int64_t value) {
    return static_cast<Fixed>(value);
}
/// The nearest to a length in map units.
[[nodiscard]] Fixed toFixed(double units);
[[nodiscard]] constexpr double toDegrees(Angle angle) {
    return angle * (360 / 0x1p32);
}

/// The engine's tables, entry for entry: 10240 sines and 2049 arctangents.
[[nodiscard]] std::span<const Fixed> sineTable();
[[nodiscard]] std::span<const Angle> arctangentTable();

/// From degrees times 65536.
[[nodiscard]] constexpr Angle angleOfDegrees(std::int64_t fixedDegrees) {
    return static_cast<Angle>(fixedDegrees * 11930464 >> 16);
}
[[nodiscard]] Angle bearing(Fixed dx, Fixed dy);
/// Up to 12% too long.
[[nodiscard]] Fixed roughDistance(Fixed dx, Fixed dy);

} // namespace trichord::doom
