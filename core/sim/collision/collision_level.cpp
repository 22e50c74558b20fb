#include "core/sim/collision/collision_level.h"

#include "core/base/text.h"
#include "core/sim/collision/convex.h"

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

CollisionLevel::CollisionLevel(std::shared_ptr<const CompiledLevel> level)
    : m_level(level ? std::move(level) : std::make_shared<const CompiledLevel>()), m_rooms(findZones(*m_level)),
      m_roomSight(*m_level, m_rooms) {
    const std::vector<bool> solid = solidModels(*m_level);
    std::vector<Box> boxes;
    for (const CollisionBrush& brush : m_level->collisionBrushes) {
        if (brush.sides.count > 0 && !brush.bounds.empty() && (brush.model >= solid.size() || solid[brush.model])) {
            m_solids.push_back(&brush);
            boxes.push_back(brush.bounds);
        }
    }
    m_tree = BoxTree(boxes);
}

const CollisionBrush* CollisionLevel::obstacle(std::uint32_t item, Mover mover) const {
    return mover == Mover::Shot && m_solids[item]->clip ? nullptr : m_solids[item];
}

std::optional<Contact> CollisionLevel::sweep(const Vec3& from, const Vec3& delta, double radius, Mover mover) const {
    std::optional<Contact> first;
    double reach = 1;
    m_tree.trace(from, delta, radius + kSkin, reach, [&](std::uint32_t item) {
        const CollisionBrush* brush = obstacle(item, mover);
        const auto contact = brush != nullptr ? Convex(*m_level, *brush).sweep(from, delta, radius) : std::nullopt;
        // Of simultaneous contacts, the most head-on is a floor rather than the edge of its neighbour.
        if (contact && (!first || std::pair(contact->fraction, glm::dot(contact->normal, delta)) <
                                      std::pair(first->fraction, glm::dot(first->normal, delta)))) {
            first = contact;
            reach = contact->fraction;
        }
    });
    return first;
}

std::optional<Contact> CollisionLevel::ray(const Vec3& from, const Vec3& delta, Mover mover) const {
    std::optional<Contact> first;
    double reach = 1;
    m_tree.trace(from, delta, 0, reach, [&](std::uint32_t item) {
        const CollisionBrush* brush = obstacle(item, mover);
        if (const auto contact =
                brush != nullptr ? Convex(*m_level, *brush).enter(from, delta, 0, reach) : std::nullopt) {
            first = contact;
            reach = contact->fraction;
        }
    });
    return first;
}

bool CollisionLevel::lineIsClear(const Vec3& from, const Vec3& to) const {
    const Vec3 delta = to - from;
    double reach = 1;
    m_tree.trace(from, delta, 0, reach, [&](std::uint32_t item) {
        const CollisionBrush* brush = obstacle(item, Mover::Shot);
        if (brush != nullptr && Convex(*m_level, *brush).enter(from, delta, 0, 1)) {
            reach = -1;
        }
    });
    return reach > 0;
}

bool CollisionLevel::isInside(const Vec3& point) const {
    return lineIsClear(point, point) && (m_level->nodes.empty() || isOpen(m_level->leafAt(point).contents));
}

bool CollisionLevel::roomsSeeEachOther(const Vec3& from, const Vec3& to) const {
    return m_roomSight.sees(m_rooms.at(*m_level, from), m_rooms.at(*m_level, to));
}

const Zone* CollisionLevel::roomAt(const Vec3& point) const {
    const std::int32_t room = m_rooms.at(*m_level, point);
    return room >= 0 ? &m_rooms.all[room] : nullptr;
}

std::optional<Vec3> CollisionLevel::pushedClear(Vec3 point, double radius, Mover mover) const {
    constexpr int kMostPushes = 24;
    for (int push = 0; push < kMostPushes; ++push) {
        Separation nearest{radius + kSkin / 4};
        bool overlapping = false;
        m_tree.trace(point, Vec3(0), nearest.distance, 1, [&](std::uint32_t item) {
            const CollisionBrush* brush = obstacle(item, mover);
            const Separation apart = brush != nullptr ? Convex(*m_level, *brush).separation(point) : nearest;
            if (apart.distance < nearest.distance) {
                nearest = apart;
                overlapping = true;
            }
        });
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
