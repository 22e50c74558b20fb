#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Descent 3 takes this much of a vector's part along a wall's normal.
inline constexpr double kOverclip = 1.001;
/// Descent units a second, given to a body that a wall stopped from moving at all.
inline constexpr double kWallKick = 1;

/// From forward, right and up.
[[nodiscard]] inline Vec3 inLevelAxes(const Orientation& axes, const Vec3& own) {
    return axes.forward * own.x + axes.right * own.y + axes.up * own.z;
}

/// What is left of a vector that may not point into any of the walls. Taking them together lets a body run along a
/// crease, where taking them in turn would use up its passes.
[[nodiscard]] Vec3 alongWalls(const Vec3& vector, std::span<const Vec3> normals);

struct Obstacle {
    Contact contact;
    /// None for a wall.
    ActorId body;
};

/// The first of `others` that the body would meet on a straight move. It may be among them itself.
[[nodiscard]] std::optional<Obstacle> firstBody(const World& world, const Actor& body, const Vec3& delta,
                                                std::span<const ActorId> others);
/// The same, walls included.
[[nodiscard]] std::optional<Obstacle> firstObstacle(const World& world, const Actor& body, const Vec3& delta,
                                                    std::span<const ActorId> others, Mover mover = Mover::Body);

/// Tells a door or button that the body met it, and keeps a ship's contact for its overlay.
void noteContact(World& world, Actor& body, const Obstacle& obstacle);

/// Moves a body at its velocity, which loses whatever points into walls and `others`, in up to five passes. A force
/// field mirrors it. Returns the last thing that it met.
std::optional<Obstacle> slideBody(World& world, Actor& body, double seconds, std::span<const ActorId> others = {},
                                  Mover mover = Mover::Body);

} // namespace trichord
