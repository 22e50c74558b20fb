#pragma once

#include <cstdint>

namespace trichord {

/// Once its actor is gone, an id finds nothing, even when the slot is used again.
struct ActorId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    explicit operator bool() const { return generation != 0; }
    bool operator==(const ActorId&) const = default;
};

} // namespace trichord
