#pragma once

#include "core/sim/collision/collision_level.h"

namespace trichord {

/// A level as one sphere finds it, with the brush entities that it cannot pass standing where they rest.
class NavSpace {
public:
    /// `barriers` are machines' models, in ascending order. Every other machine is taken away.
    NavSpace(CollisionLevel level, double radius, std::vector<std::uint32_t> barriers);

    [[nodiscard]] const CollisionLevel& level() const { return m_level; }
    /// A little more than was asked for, so that a path never scrapes.
    [[nodiscard]] double radius() const { return m_radius; }
    [[nodiscard]] const std::vector<std::uint32_t>& barriers() const { return m_barriers; }

    /// The point, pushed out from the walls that the sphere overlaps there. Nothing if it is in a wall or has no room.
    [[nodiscard]] std::optional<Vec3> settle(const Vec3& point) const;
    [[nodiscard]] bool isClear(const Vec3& from, const Vec3& to) const;
    /// Whether the sphere gets there by heading for it and sliding on what it meets, which feeds it through an opening
    /// that it barely fits. If so, the corners that it turns are appended to `corners`.
    [[nodiscard]] bool slidesTo(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) const;

private:
    [[nodiscard]] bool slide(const Vec3& from, const Vec3& to, std::vector<Vec3>& corners) const;

    CollisionLevel m_level;
    double m_radius;
    std::vector<std::uint32_t> m_barriers;
};

} // namespace trichord
