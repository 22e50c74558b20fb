#pragma once

#include "core/geometry/contact.h"

#include <string_view>

namespace trichord {

/// What became of a shot that the level stopped, as its miss is told.
[[nodiscard]] constexpr std::string_view fateAgainst(const Contact& contact) {
    return contact.onTerrain ? "hit the ground" : "hit a wall";
}

} // namespace trichord
