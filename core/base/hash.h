#pragma once

#include <bit>
#include <cstdint>

namespace trichord {

/// Folds a word into a running hash. The same on every machine; not for use against an adversary.
[[nodiscard]] constexpr std::uint64_t hashWord(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93U;
    return (hash ^ (hash >> 32)) + 1;
}

/// Both zeros hash alike, since they compare equal.
[[nodiscard]] constexpr std::uint64_t hashNumber(std::uint64_t hash, double number) {
    return hashWord(hash, std::bit_cast<std::uint64_t>(number + 0.0));
}

} // namespace trichord
