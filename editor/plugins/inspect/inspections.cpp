#include "editor/plugins/inspect/inspections.h"

#include "core/compile/clip_hull.h"
#include "core/compile/tree_walls.h"
#include "core/sim/collision/collision_level.h"

#include <glm/trigonometric.hpp>

namespace trichord {
namespace {

constexpr Rgba kPortal{255, 96, 240};
constexpr Rgba kNearPortal{255, 224, 80};
constexpr Rgba kZonePortal{255, 255, 255};
constexpr Rgba kUnzoned{128, 132, 140};
constexpr Rgba kFloor{104, 190, 96};
constexpr Rgba kSlope{232, 168, 64};
constexpr Rgba kWall{176, 196, 240};
constexpr Rgba kEntityHull{206, 110, 214};
/// Quake's players slide off anything whose normal rises less.
constexpr double kWalkableRise = 0.7;

QString zoneName(const Zones& zones, std::size_t index) {
    const std::string& name = zones.all[index].name;
    return name.empty() ? QString("zone %1").arg(index) : QString::fromStdString(name);
}

Rgba hullColour(const TreeWall& wall) {
    if (wall.normal.z >= kWalkableRise) {
        return kFloor;
    }
    return wall.normal.z > 0.01 ? kSlope : kWall;
}

void drawSphere(const Vec3& centre, double radius, const Pen& pen, Scene& scene) {
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        scene.circle(centre, axis, radius, pen);
    }
}

void drawCone(const LightReach& reach, double degrees, double length, const Pen& pen, Scene& scene) {
    constexpr int kRibs = 8;
    const Vec3 axis = *reach.direction;
    const Vec3 centre = reach.origin + axis * (length * std::cos(glm::radians(degrees)));
    const double radius = length * std::sin(glm::radians(degrees));
    scene.circle(centre, axis, radius, pen);
    const Vec3 across = glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9 ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    for (int rib = 0; rib < kRibs; ++rib) {
        const double angle = glm::radians(360.0 * rib / kRibs);
        const Vec3 outward = across * std::cos(angle) + glm::cross(axis, across) * std::sin(angle);
        scene.line(reach.origin, centre + outward * radius, pen);
    }
}

} // namespace

Inspection inspectLeafs(const Build& build) {
    const CompiledLevel& level = *build.geometry;
    Inspection result{.title = QString("%1 leafs, each wall in its leaf's colour")
                                   .arg(level.models.empty() ? 0 : level.models.front().leafs.count)};
    for (const TreeWall& wall : leafWalls(level)) {
        result.scene.tile(wall.corners, wall.normal, distinctColour(wall.leaf));
    }
    return result;
}

Inspection inspectPortals(const Build& build) {
    const CompiledLevel& level = *build.geometry;
    if (level.verdict != Verdict::Sealed) {
        return {.title = "Only a sealed level has portals"};
    }
    Inspection result{.title =
                          QString("%1 portals between %2 clusters").arg(level.portals.size()).arg(level.clusterCount),
                      .legend = {{kPortal, "portal"}, {kNearPortal, "portal of the camera's cluster"}}};
    for (const Portal& portal : level.portals) {
        result.scene.outline(portal.corners, {kPortal.faded(0.8), 1.2F});
    }
    return result;
}

void drawPortalsAround(const CompiledLevel& level, const Vec3& eye, Scene& scene) {
    const std::int32_t cluster = level.portals.empty() ? -1 : level.leafAt(eye).cluster;
    for (const Portal& portal : level.portals) {
        if (std::ranges::count(portal.clusters, cluster) > 0) {
            scene.tint(portal.corners, kNearPortal.faded(0.12));
            scene.outline(portal.corners, {kNearPortal, 2.5F});
        }
    }
}

Inspection inspectZones(const Build& build) {
    const CompiledLevel& level = *build.geometry;
    const Zones& zones = build.collision->rooms();
    Inspection result{.title = zones.all.empty() ? QString("Only a sealed level has zones")
                                                 : QString("%1 zones").arg(zones.all.size())};
    for (const TreeWall& wall : leafWalls(level)) {
        const std::int32_t zone = zones.of(level.leafs[wall.leaf]);
        result.scene.tile(wall.corners, wall.normal, zone >= 0 ? distinctColour(zone) : kUnzoned, false);
    }
    for (const ZonePortal& portal : zones.portals) {
        result.scene.tint(portal.corners, kZonePortal.faded(0.3));
        result.scene.outline(portal.corners, {kZonePortal, 1.5F});
    }
    if (!zones.portals.empty()) {
        result.legend.push_back({kZonePortal, "zone portal"});
    }
    for (std::size_t index = 0; index < zones.all.size(); ++index) {
        const Zone& zone = zones.all[index];
        result.legend.push_back({distinctColour(index), zoneName(zones, index) + (zone.outdoor ? ", outdoor" : "") +
                                                            (zone.wind != Vec3(0) ? ", windy" : "")});
    }
    return result;
}

Inspection inspectHull(const Build& build, int hull) {
    const CompiledLevel& level = *build.geometry;
    const Vec3 size = moverBox(hull).size();
    Inspection result{.title = QString("Hull %1: where the origin of a %2 × %3 × %4 box stops")
                                   .arg(hull)
                                   .arg(size.x)
                                   .arg(size.y)
                                   .arg(size.z),
                      .legend = {{kFloor, "floor"},
                                 {kSlope, "too steep to stand on"},
                                 {kWall, "wall or ceiling"},
                                 {kEntityHull, "brush entity"}}};
    const std::vector<bool> solid = solidModels(level);
    for (std::size_t model = 0; model < level.models.size(); ++model) {
        if (solid[model]) {
            for (const TreeWall& wall : hullWalls(level, level.models[model], hull)) {
                result.scene.tile(wall.corners, wall.normal, model == 0 ? hullColour(wall) : kEntityHull);
            }
        }
    }
    return result;
}

QString describePlace(const Build& build, const Vec3& eye) {
    const CompiledLevel& level = *build.geometry;
    if (level.models.empty() || level.leafAt(eye).cluster < 0) {
        return "no open leaf";
    }
    const CompiledLeaf& leaf = level.leafAt(eye);
    const Zones& zones = build.collision->rooms();
    const QString place = QString("leaf %1, cluster %2").arg(&leaf - level.leafs.data()).arg(leaf.cluster);
    return zones.of(leaf) >= 0 ? place + ", " + zoneName(zones, zones.of(leaf)) : place;
}

void drawLightReach(const LightReach& reach, Scene& scene) {
    // A cone's length where the light never fades.
    constexpr double kLongestCone = 1024;
    // Toward white, so that a dark colour shows too.
    const glm::u8vec3 bytes(glm::mix(reach.color, Vec3(1), 0.3) * 255.0);
    const Pen bright{{bytes.x, bytes.y, bytes.z}, 2.5F, true};
    const Pen faint{bright.colour.faded(0.7), 1.2F, true};
    if (reach.direction) {
        const double length = std::isfinite(reach.radius) ? reach.radius : kLongestCone;
        drawCone(reach, reach.outerAngle, length, bright, scene);
        if (reach.innerAngle < reach.outerAngle) {
            drawCone(reach, reach.innerAngle, length, faint, scene);
        }
        return;
    }
    for (const auto& [radius, pen] : {std::pair(reach.radius, faint), std::pair(reach.brightRadius, bright)}) {
        if (std::isfinite(radius) && radius > 0) {
            drawSphere(reach.origin, radius, pen, scene);
        }
    }
}

} // namespace trichord
