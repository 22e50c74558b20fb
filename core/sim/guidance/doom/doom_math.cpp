#include "core/sim/guidance/doom/doom_math.h"

#include "core/base/math.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace trichord::doom {
namespace {

/// What the engine's tables were made with, in place of π.
constexpr double kTablePi = 3.141592657;
constexpr std::uint32_t kSlopeSteps = 2048;

std::uint32_t magnitudeOf(Fixed value) {
    return static_cast<std::uint32_t>(std::abs(std::int64_t{value}));
}

} // namespace

Fixed toFixed(double units) {
    return wrapped(std::llround(std::clamp(units, -1e12, 1e12) * kUnit));
}

std::span<const Fixed> sineTable() {
    static const std::vector<Fixed> kSines = [] {
        std::vector<Fixed> sines(10240);
        for (std::size_t index = 0; index < sines.size(); ++index) {
            const auto radians = static_cast<float>((static_cast<double>(index) + 0.5) * kTablePi * 2 / 8192);
            sines[index] = static_cast<Fixed>(kUnit * math::sinCosTurns(radians / (2 * math::kPi)).sin);
        }
        return sines;
    }();
    return kSines;
}

std::span<const Angle> arctangentTable() {
    static const std::vector<Angle> kAngles = [] {
        std::vector<Angle> angles(kSlopeSteps + 1);
        for (std::uint32_t index = 0; index <= kSlopeSteps; ++index) {
            angles[index] =
                static_cast<Angle>(0x1p32 * static_cast<float>(math::atan2(index, kSlopeSteps) / (2 * kTablePi)));
        }
        return angles;
    }();
    return kAngles;
}

Angle bearing(Fixed dx, Fixed dy) {
    if (dx == 0 && dy == 0) {
        return 0;
    }
    const std::uint32_t high = std::max(magnitudeOf(dx), magnitudeOf(dy));
    const std::uint32_t low = std::min(magnitudeOf(dx), magnitudeOf(dy));
    // The product overflows beyond 8192 units, and the engine's missiles then go astray too.
    const Angle within = arctangentTable()[high < 512 ? kSlopeSteps : std::min(kSlopeSteps, low * 8 / (high >> 8U))];
    const bool nearerX = magnitudeOf(dx) > magnitudeOf(dy);
    if (dy >= 0) {
        if (dx >= 0) {
            return nearerX ? within : kQuarterTurn - 1 - within;
        }
        return nearerX ? kHalfTurn - 1 - within : kQuarterTurn + within;
    }
    if (dx < 0) {
        return nearerX ? kHalfTurn + within : 3 * kQuarterTurn - 1 - within;
    }
    return nearerX ? 0 - within : 3 * kQuarterTurn + within;
}

Fixed roughDistance(Fixed dx, Fixed dy) {
    const std::int64_t x = magnitudeOf(dx);
    const std::int64_t y = magnitudeOf(dy);
    return wrapped(x + y - (std::min(x, y) >> 1));
}

} // namespace trichord::doom
