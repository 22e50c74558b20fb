#pragma once

#include "core/sim/collision/collision_level.h"

namespace trichord {

/// Exact queries on one collision brush.
class Convex {
public:
    Convex(const CompiledLevel& level, const CollisionBrush& brush)
        : m_sides(brush.sides.of(level.collisionSides)), m_corners(level.collisionCorners) {}

    [[nodiscard]] Separation separation(const Vec3& point) const;
    /// Where a segment enters the brush with every plane moved out by `margin`, if by the fraction `reach`.
    [[nodiscard]] std::optional<Contact> enter(const Vec3& from, const Vec3& delta, double margin, double reach) const;
    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& delta, double radius) const;

private:
    std::span<const CollisionSide> m_sides;
    const std::vector<Vec3>& m_corners;
};

/// The first contact of a moving point with a ball. From inside, only a move towards the centre makes contact.
[[nodiscard]] std::optional<Contact> sweepAgainstBall(const Vec3& from, const Vec3& delta, const Vec3& centre,
                                                      double radius);

[[nodiscard]] Vec3 nearestOnSegment(const Vec3& point, const Vec3& a, const Vec3& b);

} // namespace trichord
