#pragma once

#include <cstdint>

namespace trichord {

/// SplitMix64's scrambler.
[[nodiscard]] constexpr std::uint64_t mixBits(std::uint64_t bits) {
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
    return bits ^ bits >> 31U;
}

/// A stream that gives the same numbers everywhere, which the standard distributions do not.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t next() { return mixBits(state += 0x9e3779b97f4a7c15); }
    double uniform(double min = 0, double max = 1) {
        return min + (max - min) * (static_cast<double>(next() >> 11U) * 0x1p-53);
    }
};

} // namespace trichord
