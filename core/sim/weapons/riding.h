#pragma once

#include "core/sim/world.h"

// Shots that are stuck to a door or lie on a lift go with it.
namespace trichord {

struct RidingShot {
    ActorId shot;
    std::uint32_t model = 0;
    /// The model's, before it moves.
    Vec3 offset{0};
};

[[nodiscard]] std::vector<RidingShot> shotsOnEntities(const World& world);

/// Call once the machines have moved. A shot that is carried into a wall explodes, and one whose entity has vanished
/// is let go.
void carryShots(World& world, std::span<const RidingShot> riders);

} // namespace trichord
