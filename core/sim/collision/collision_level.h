#pragma once

#include "core/compile/zones/zone_sight.h"
#include "core/geometry/contact.h"

namespace trichord {

class NavCache;
class Terrain;
struct MachinePlan;
struct Project;

/// Who is asking, which decides what is solid.
enum class Mover : std::uint8_t {
    /// A ship or robot, which everything stops.
    Body,
    /// A shot or a line of sight, which passes through clip brushes.
    Shot,
    /// A body that passes through every entity that can move or vanish, for finding paths.
    Route,
    /// A body that only the world stops, and one that only brush entities stop.
    WallsOnly,
    EntitiesOnly,
};

enum class WallKind : std::uint8_t { Plain, ForceField, Lava };

/// A compiled level, indexed for queries, and where its brush entities are. Copies share the index, so each world
/// keeps one of its own. Any number of threads may query one.
class CollisionLevel {
public:
    static constexpr double kSkin = kContactSkin;

    /// Null gives empty space.
    explicit CollisionLevel(std::shared_ptr<const CompiledLevel> level = nullptr);

    /// The same brushes on other ground, or on none. The index is shared, so it costs next to nothing.
    [[nodiscard]] CollisionLevel withTerrain(std::shared_ptr<const Terrain> terrain) const;
    /// Null in a level without any. It stops every mover but `Mover::EntitiesOnly`.
    [[nodiscard]] const std::shared_ptr<const Terrain>& terrain() const { return m_terrain; }
    /// True beyond the sky box of a level with terrain, where there is nothing but the terrain.
    [[nodiscard]] bool isInOpenCountry(const Vec3& point) const;

    [[nodiscard]] const CompiledLevel& compiled() const;
    [[nodiscard]] const MachinePlan& machines() const;
    [[nodiscard]] NavCache& navigation() const;

    /// The first contact of a moving sphere with a face, an edge or a corner. One that starts in contact may move
    /// along the wall or away from it.
    [[nodiscard]] std::optional<Contact> sweep(const Vec3& from, const Vec3& delta, double radius, Mover mover) const;
    [[nodiscard]] std::optional<Contact> ray(const Vec3& from, const Vec3& delta, Mover mover = Mover::Shot) const;
    [[nodiscard]] bool lineIsClear(const Vec3& from, const Vec3& to) const;
    /// The models that `Mover::Route` passes through, and that the sphere would meet where they now are. Ascending.
    [[nodiscard]] std::vector<std::uint32_t> entitiesAlong(const Vec3& from, const Vec3& delta, double radius) const;
    /// From the nearest brush of one entity, solid or not.
    [[nodiscard]] Separation separationFrom(std::uint32_t model, const Vec3& point) const;
    [[nodiscard]] WallKind wallKindOf(const Contact& contact) const;

    /// False in solid, underground and in the void around a sealed level.
    [[nodiscard]] bool isInside(const Vec3& point) const;
    /// The point, pushed out of whatever the sphere overlaps. Nothing if that finds it no room.
    [[nodiscard]] std::optional<Vec3> pushedClear(Vec3 point, double radius, Mover mover) const;
    /// The point itself if the sphere is clear there, or else a clear place nearby. Nothing if none is found.
    [[nodiscard]] std::optional<Vec3> clearPlaceNear(const Vec3& point, double radius, Mover mover) const;

    /// Whether the room at one point can see the room at the other. A point in no room sees them all.
    [[nodiscard]] bool roomsSeeEachOther(const Vec3& from, const Vec3& to) const;
    /// Null in solid, and everywhere in a level that is not sealed. Open country is the room under the sky box.
    [[nodiscard]] const Zone* roomAt(const Vec3& point) const;
    [[nodiscard]] const Zones& rooms() const;
    [[nodiscard]] const ZoneSight& roomSight() const;

    /// How far a brush entity is from where it was built.
    [[nodiscard]] Vec3 offsetOf(std::uint32_t model) const {
        return model < m_placements.size() ? m_placements[model].offset : Vec3(0);
    }
    [[nodiscard]] bool isPresent(std::uint32_t model) const {
        return model >= m_placements.size() || m_placements[model].present;
    }
    /// For a machine's model, within the travel that its plan gives it.
    void place(std::uint32_t model, const Vec3& offset, bool present) { m_placements[model] = {offset, present}; }

    struct Placement {
        Vec3 offset{0};
        bool present = true;
    };

private:
    struct Index;

    [[nodiscard]] std::int32_t roomIndexAt(const Vec3& point) const;

    std::shared_ptr<const Index> m_index;
    std::shared_ptr<const Terrain> m_terrain;
    /// Routes depend on the terrain too.
    std::shared_ptr<NavCache> m_navigation;
    std::vector<Placement> m_placements;
};

/// The level on that terrain: the very same level if it is on it already.
[[nodiscard]] std::shared_ptr<const CollisionLevel> onTerrain(std::shared_ptr<const CollisionLevel> level,
                                                              std::shared_ptr<const Terrain> terrain);
/// On the project's terrain, if it was compiled from a level that has some.
[[nodiscard]] std::shared_ptr<const CollisionLevel> onTerrainOf(std::shared_ptr<const CollisionLevel> level,
                                                                const Project& project);

/// For each model, whether it stops anything: triggers and illusions do not.
[[nodiscard]] std::vector<bool> solidModels(const CompiledLevel& level);

} // namespace trichord
