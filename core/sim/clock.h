#pragma once

#include <cstdint>

namespace trichord {

using Nanoseconds = std::int64_t;
inline constexpr Nanoseconds kSecond = 1'000'000'000;

[[nodiscard]] constexpr double toSeconds(Nanoseconds time) {
    return static_cast<double>(time) / kSecond;
}
[[nodiscard]] Nanoseconds toNanoseconds(double seconds);

} // namespace trichord
