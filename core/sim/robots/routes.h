#pragma once

#include "core/sim/navigation/nav_graph.h"
#include "core/sim/world.h"

// Flying a robot, or the bot's ship, along paths. Each function plans when it must, and gives the unit vector to move
// along in this step, or zero if there is nowhere to go. `speed` is how fast the body means to go.
namespace trichord {

/// The graph for the body's size, in which the doors that will not open for it are shut.
[[nodiscard]] NavGraph graphFor(const World& world, const Actor& body);

[[nodiscard]] Vec3 headFor(World& world, Actor& body, const Vec3& goal, double speed);

/// To one other room after another.
[[nodiscard]] Vec3 headForRefuge(World& world, Actor& robot, double speed);

} // namespace trichord
