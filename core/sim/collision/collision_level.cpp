#include "core/sim/collision/collision_level.h"

#include "core/base/text.h"
#include "core/sim/collision/convex.h"
#include "core/sim/collision/room_tree.h"
#include "core/sim/collision/solid_index.h"
#include "core/sim/machinery/plan.h"
#include "core/sim/navigation/nav_cache.h"
#include "core/terrain/terrain.h"

#include <map>

namespace trichord {
namespace {

bool isSolidClass(std::string_view classname) {
    const std::string name = lowercase(classname);
    return !name.starts_with("trigger") && !name.ends_with("illusionary") && name != "func_illusionary_visblocker" &&
           name != "func_areaportal";
}

/// Towards the faces, edges and corners of a cube, with those that lead upwards first.
std::vector<Vec3> searchDirections() {
    std::vector<Vec3> directions;
    for (const int z : {1, 0, -1}) {
        for (const int y : {0, 1, -1}) {
            for (const int x : {0, 1, -1}) {
                if (x != 0 || y != 0 || z != 0) {
                    directions.push_back(glm::normalize(Vec3(x, y, z)));
                }
            }
        }
    }
    return directions;
}

std::optional<Contact> earlier(const std::optional<Contact>& wall, const std::optional<Contact>& ground) {
    return ground && (!wall || ground->fraction < wall->fraction) ? ground : wall;
}

} // namespace

std::vector<bool> solidModels(const CompiledLevel& level) {
    std::map<EntityId, std::string_view> classes;
    for (const auto& [id, entity] : level.entities) {
        classes[id] = entity.classname();
    }
    std::vector<bool> solid;
    solid.reserve(level.models.size());
    for (const CompiledModel& model : level.models) {
        solid.push_back(solid.empty() || isSolidClass(classes[model.entity]));
    }
    return solid;
}

struct CollisionLevel::Index {
    explicit Index(std::shared_ptr<const CompiledLevel> compiled)
        : level(std::move(compiled)), rooms(findZones(*level)), roomTree(*level, rooms), roomSight(*level, rooms),
          machines(planMachines(*level)), solids(*level, machines), entityBrushes(level->models.size()) {
        for (const CollisionBrush& brush : level->collisionBrushes) {
            if (brush.model > 0 && brush.model < entityBrushes.size() && brush.sides.count > 0) {
                entityBrushes[brush.model].push_back(&brush);
            }
        }
    }

    std::shared_ptr<const CompiledLevel> level;
    Zones rooms;
    RoomTree roomTree;
    ZoneSight roomSight;
    MachinePlan machines;
    SolidIndex solids;
    std::vector<std::vector<const CollisionBrush*>> entityBrushes;
};

CollisionLevel::CollisionLevel(std::shared_ptr<const CompiledLevel> level)
    : m_index(std::make_shared<const Index>(level ? std::move(level) : std::make_shared<const CompiledLevel>())),
      m_navigation(std::make_shared<NavCache>()), m_placements(compiled().models.size()) {}

CollisionLevel CollisionLevel::withTerrain(std::shared_ptr<const Terrain> terrain) const {
    CollisionLevel level = *this;
    level.m_terrain = std::move(terrain);
    level.m_navigation = std::make_shared<NavCache>();
    return level;
}

std::shared_ptr<const CollisionLevel> onTerrain(std::shared_ptr<const CollisionLevel> level,
                                                std::shared_ptr<const Terrain> terrain) {
    const auto& present = level->terrain();
    if (present == terrain || (present && terrain && present->hasSameSurface(*terrain))) {
        return level;
    }
    return std::make_shared<const CollisionLevel>(level->withTerrain(std::move(terrain)));
}

std::shared_ptr<const CollisionLevel> onTerrainOf(std::shared_ptr<const CollisionLevel> level, const Project& project) {
    if (!level || std::ranges::none_of(level->compiled().entities,
                                       [](const auto& each) { return isLandscapeEntity(each.second); })) {
        return level;
    }
    return onTerrain(std::move(level), terrainOf(project));
}

bool CollisionLevel::isInOpenCountry(const Vec3& point) const {
    return m_terrain && !compiled().skyBox.grown(-1).contains(point);
}

const CompiledLevel& CollisionLevel::compiled() const {
    return *m_index->level;
}

const MachinePlan& CollisionLevel::machines() const {
    return m_index->machines;
}

NavCache& CollisionLevel::navigation() const {
    return *m_navigation;
}

const Zones& CollisionLevel::rooms() const {
    return m_index->rooms;
}

const ZoneSight& CollisionLevel::roomSight() const {
    return m_index->roomSight;
}

std::optional<Contact> CollisionLevel::sweep(const Vec3& from, const Vec3& delta, double radius, Mover mover) const {
    const auto wall = m_index->solids.sweep(from, delta, radius, mover, m_placements);
    return m_terrain && mover != Mover::EntitiesOnly ? earlier(wall, m_terrain->sweep(from, delta, radius)) : wall;
}

std::optional<Contact> CollisionLevel::ray(const Vec3& from, const Vec3& delta, Mover mover) const {
    const auto wall = m_index->solids.ray(from, delta, mover, m_placements);
    return m_terrain && mover != Mover::EntitiesOnly ? earlier(wall, m_terrain->ray(from, delta)) : wall;
}

bool CollisionLevel::lineIsClear(const Vec3& from, const Vec3& to) const {
    return !m_index->solids.blocks(from, to - from, m_placements) && !(m_terrain && m_terrain->ray(from, to - from));
}

std::vector<std::uint32_t> CollisionLevel::entitiesAlong(const Vec3& from, const Vec3& delta, double radius) const {
    std::vector<std::uint32_t> models;
    m_index->solids.forEachNear(
        from, delta, radius + kSkin, Mover::EntitiesOnly, m_placements,
        [&](const SolidIndex::Piece& piece, const Vec3& start) {
            if (piece.movable && std::ranges::find(models, piece.model) == models.end() &&
                Convex(compiled(), compiled().collisionBrushes[piece.brush]).sweep(start, delta, radius)) {
                models.push_back(piece.model);
            }
        });
    std::ranges::sort(models);
    return models;
}

Separation CollisionLevel::separationFrom(std::uint32_t model, const Vec3& point) const {
    const Vec3 local = point - offsetOf(model);
    Separation nearest{std::numeric_limits<double>::infinity()};
    for (const CollisionBrush* brush : m_index->entityBrushes[model]) {
        if (brush->bounds.grown(std::max(nearest.distance, 0.0)).contains(local)) {
            const Separation apart = Convex(compiled(), *brush).separation(local);
            nearest = apart.distance < nearest.distance ? apart : nearest;
        }
    }
    return nearest;
}

WallKind CollisionLevel::wallKindOf(const Contact& contact) const {
    const Machine* machine = machines().ofModel(contact.model);
    if (machine != nullptr && machine->kind == MachineKind::ForceField) {
        return WallKind::ForceField;
    }
    return machine != nullptr && machine->kind == MachineKind::Lava ? WallKind::Lava : WallKind::Plain;
}

bool CollisionLevel::isInside(const Vec3& point) const {
    return lineIsClear(point, point) &&
           (compiled().nodes.empty() || isInOpenCountry(point) || isOpen(compiled().leafAt(point).contents));
}

std::int32_t CollisionLevel::roomIndexAt(const Vec3& point) const {
    if (!isInOpenCountry(point)) {
        return m_index->roomTree.roomAt(point);
    }
    const Box& sky = compiled().skyBox;
    return sky.empty() ? -1 : m_index->roomTree.roomAt(glm::clamp(point, sky.min + 1.0, sky.max - 1.0));
}

bool CollisionLevel::roomsSeeEachOther(const Vec3& from, const Vec3& to) const {
    return roomSight().sees(roomIndexAt(from), roomIndexAt(to));
}

const Zone* CollisionLevel::roomAt(const Vec3& point) const {
    const std::int32_t room = roomIndexAt(point);
    return room >= 0 ? &rooms().all[room] : nullptr;
}

std::optional<Vec3> CollisionLevel::pushedClear(Vec3 point, double radius, Mover mover) const {
    constexpr int kMostPushes = 24;
    for (int push = 0; push < kMostPushes; ++push) {
        Separation nearest{radius + kSkin / 4};
        bool overlapping = false;
        m_index->solids.forEachNear(
            point, Vec3(0), nearest.distance, mover, m_placements,
            [&](const SolidIndex::Piece& piece, const Vec3& local) {
                const Separation apart = Convex(compiled(), compiled().collisionBrushes[piece.brush]).separation(local);
                if (apart.distance < nearest.distance) {
                    nearest = apart;
                    overlapping = true;
                }
            });
        if (const auto apart = m_terrain && mover != Mover::EntitiesOnly
                                   ? m_terrain->separation(point, nearest.distance)
                                   : std::nullopt) {
            nearest = apart->distance < nearest.distance ? *apart : nearest;
            overlapping = true;
        }
        if (!overlapping) {
            return isInside(point) ? std::optional(point) : std::nullopt;
        }
        point += nearest.normal * (radius + kSkin - nearest.distance);
    }
    return std::nullopt;
}

std::optional<Vec3> CollisionLevel::clearPlaceNear(const Vec3& point, double radius, Mover mover) const {
    if (const auto pushed = pushedClear(point, radius, mover)) {
        return pushed;
    }
    // Searches ever wider shells: first without passing through a wall, then in any way.
    static const std::vector<Vec3> kDirections = searchDirections();
    for (const bool inSight : {true, false}) {
        double distance = 8;
        for (int shell = 0; shell < (inSight ? 8 : 15); ++shell, distance *= 1.5) {
            for (const Vec3& direction : kDirections) {
                const Vec3 start = point + direction * distance;
                const auto place = isInside(start) ? pushedClear(start, radius, mover) : std::nullopt;
                if (place && (!inSight || lineIsClear(point, *place))) {
                    return place;
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace trichord
