#pragma once

#include "core/sim/world.h"

namespace trichord {

/// An empty name means the table's first row.
[[nodiscard]] Result<> placePickup(World& world, std::string_view row, const Vec3& position, EntityId entity = {});

/// Brings the pickups up to date with the level's `pickup` entities and the tables. Those taken stay taken.
void refreshPickups(World& world);

/// Gives a ship the pickups that it touched in this step and has a use for.
void collectPickups(World& world, Actor& ship);

} // namespace trichord
