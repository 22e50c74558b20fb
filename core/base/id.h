#pragma once

#include <compare>
#include <cstdint>

namespace trichord {

/// A stable identity that cannot be confused with another kind's. The default, 0, names nothing.
template <typename Tag>
struct Id {
    std::uint32_t value = 0;

    explicit operator bool() const { return value != 0; }
    auto operator<=>(const Id&) const = default;
};

} // namespace trichord
