#pragma once

#include <array>
#include <bit>
#include <cstdint>

// How the corners of an outline move when it is cut or grown, so that neither needs a loop.
namespace trichord::outline_tables {

using Order = std::array<std::uint8_t, 8>;

/// Corner i of the result lies between corners `from[i]` and `to[i]`. A count of 0 means that it cannot be done.
struct Change {
    Order from{};
    Order to{};
    std::uint8_t count = 0;
};

/// Tables are looked up by a bit for each corner or edge, with one more above them to give their number.
constexpr unsigned keyOf(unsigned bits, unsigned count) {
    return bits | 1U << count;
}

/// Calls `fill(change, count, first, length)` for each unbroken run of some, but not all, of a polygon's bits.
template <typename Fill>
constexpr std::array<Change, 512> tabulate(const Fill& fill) {
    std::array<Change, 512> table{};
    for (unsigned count = 3; count <= 8; ++count) {
        for (unsigned first = 0; first < count; ++first) {
            unsigned bits = 0;
            for (unsigned length = 1; length < count; ++length) {
                bits |= 1U << (first + length - 1) % count;
                fill(table[keyOf(bits, count)], count, first, length);
            }
        }
    }
    return table;
}

/// By the corners that a cut keeps.
inline constexpr auto kCuts = tabulate([](Change& change, unsigned count, unsigned first, unsigned length) {
    if (length + 2 > 8) {
        return;
    }
    change.count = static_cast<std::uint8_t>(length + 2);
    for (unsigned lane = 0; lane < 8; ++lane) {
        change.from[lane] = change.to[lane] = static_cast<std::uint8_t>((first + (lane < length ? lane : 0)) % count);
    }
    change.from[length] = change.from[length - 1];
    change.to[length] = static_cast<std::uint8_t>((first + length) % count);
    change.to[length + 1] = static_cast<std::uint8_t>((first + count - 1) % count);
});

/// By the edges that a new corner replaces. It goes in the first lane, and `to` is unused.
inline constexpr auto kGrowths = tabulate([](Change& change, unsigned count, unsigned first, unsigned length) {
    const unsigned kept = count - length + 1;
    if (kept + 1 > 8) {
        return;
    }
    change.count = static_cast<std::uint8_t>(kept + 1);
    for (unsigned lane = 1; lane < 8; ++lane) {
        change.from[lane] = static_cast<std::uint8_t>((first + length + (lane <= kept ? lane - 1 : 0)) % count);
    }
});

/// By the number of corners: the one after each.
inline constexpr auto kNextCorners = [] {
    std::array<Order, 9> table{};
    for (unsigned count = 1; count <= 8; ++count) {
        for (unsigned lane = 0; lane + 1 < count; ++lane) {
            table[count][lane] = static_cast<std::uint8_t>(lane + 1);
        }
    }
    return table;
}();

} // namespace trichord::outline_tables
