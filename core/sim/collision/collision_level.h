#pragma once

#include "core/compile/zones/zone_sight.h"
#include "core/sim/collision/box_tree.h"

namespace trichord {

/// Clip brushes stop ships and robots, but neither shots nor sight.
enum class Mover : std::uint8_t { Body, Shot };

struct Contact {
    /// How much of the move can be made.
    double fraction = 0;
    /// Out of the wall, towards the sphere's centre.
    Vec3 normal{0, 0, 1};
};

/// A compiled level, indexed for queries. Immutable, so worlds and threads share one.
class CollisionLevel {
public:
    /// Level units. A swept sphere stops this far from a wall, so that rounding never puts it inside.
    static constexpr double kSkin = 1.0 / 64;

    /// Null gives empty space.
    explicit CollisionLevel(std::shared_ptr<const CompiledLevel> level = nullptr);

    [[nodiscard]] const CompiledLevel& compiled() const { return *m_level; }

    /// The first contact of a moving sphere with a face, an edge or a corner. One that starts in contact may move
    /// along the wall or away from it.
    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& delta, double radius, Mover mover) const;
    [[nodiscard]] std::optional<Contact> ray(const Vec3& from, const Vec3& delta, Mover mover = Mover::Shot) const;
    [[nodiscard]] bool lineIsClear(const Vec3& from, const Vec3& to) const;

    /// False in solid and in the void around a sealed level.
    [[nodiscard]] bool isInside(const Vec3& point) const;
    /// The point itself if the sphere is clear there, or else a clear place nearby. Nothing if none is found.
    [[nodiscard]] std::optional<Vec3> clearPlaceNear(const Vec3& point, double radius, Mover mover) const;

    /// Whether the room at one point can see the room at the other. A point in no room sees them all.
    [[nodiscard]] bool roomsSeeEachOther(const Vec3& from, const Vec3& to) const;
    /// Null in solid, and everywhere in a level that is not sealed.
    [[nodiscard]] const Zone* roomAt(const Vec3& point) const;
    [[nodiscard]] const Zones& rooms() const { return m_rooms; }

private:
    [[nodiscard]] std::optional<Vec3> pushedClear(Vec3 point, double radius, Mover mover) const;
    /// Null if the mover passes through it.
    [[nodiscard]] const CollisionBrush* obstacle(std::uint32_t item, Mover mover) const;

    std::shared_ptr<const CompiledLevel> m_level;
    Zones m_rooms;
    ZoneSight m_roomSight;
    std::vector<const CollisionBrush*> m_solids;
    BoxTree m_tree;
};

/// For each model, whether it stops anything: triggers and illusions do not.
[[nodiscard]] std::vector<bool> solidModels(const CompiledLevel& level);

} // namespace trichord
