#include "core/sim/weapons/instant_shot.h"

#include "core/base/math.h"
#include "core/model/weapon_figures.h"
#include "core/sim/collision/convex.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/shot_end.h"
#include "core/sim/weapons/targets.h"
#include "core/sim/weapons/wall_fate.h"

#include <fmt/format.h>

namespace trichord {
namespace {

struct TracedLine {
    Vec3 from{0};
    /// Up to the wall, or the end of the range.
    Vec3 delta{0};
    std::optional<Contact> wall;
};

struct LineVictim {
    double fraction = -1;
    ActorId id;

    [[nodiscard]] bool isBefore(const LineVictim& other) const {
        return std::pair(fraction, id.slot) < std::pair(other.fraction, other.id.slot);
    }
};

TracedLine traceLine(const World& world, const Actor& shot, const Vec3& direction) {
    const Vec3& from = shot.shot.origin;
    const Vec3 delta = direction * reachOf(shot.projectileRow(), world.rules());
    const auto wall = world.level().ray(from, delta);
    if (!wall) {
        return {from, delta};
    }
    // Just short of the wall, so that splash and what it spawns start in the open.
    const double length = std::max(0.0, glm::length(delta) * wall->fraction - 2 * CollisionLevel::kSkin);
    return {from, direction * length, wall};
}

/// A shot that is not yet in the world sees everyone where they stand.
Vec3 placeSeenBy(const World& world, const Actor& shot, const Actor& target) {
    return shot.id ? positionAt(world, target, shot.born) : target.position;
}

LineVictim nextVictim(const World& world, const Actor& shot, const TracedLine& line, const LineVictim& after) {
    LineVictim first{2};
    forEachTargetAlong(world, shot, line.from, line.delta, 0, [&](const Actor& target) {
        const auto contact = sweepAgainstBall(line.from, line.delta, placeSeenBy(world, shot, target), target.radius);
        if (contact && target.id != shot.shot.shooter) {
            const LineVictim victim{contact->fraction, target.id};
            first = after.isBefore(victim) && victim.isBefore(first) ? victim : first;
        }
    });
    return first;
}

/// Returns whether it hit anyone.
bool tracePellet(World& world, Actor& shot, const Vec3& direction) {
    const ProjectileRow& row = shot.projectileRow();
    const TracedLine line = traceLine(world, shot, direction);
    LineVictim victim = nextVictim(world, shot, line, {});
    if (!victim.id && world.find(shot.shot.guidance.target) != nullptr) {
        // A contact weapon fired because it touched this one, who has since moved a little.
        victim = {1, shot.shot.guidance.target};
    }
    const bool hit = static_cast<bool>(victim.id);
    for (std::int64_t count = 1; victim.id; ++count) {
        shot.position = line.from + line.delta * victim.fraction;
        dealImpact(world, shot, *world.edit(victim.id), direction);
        if (count == row.victims) {
            burst(world, shot, victim.id);
            return true;
        }
        showEnding(world, shot, Ending::Pierced);
        victim = nextVictim(world, shot, line, victim);
    }
    shot.position = line.from + line.delta;
    if (line.wall) {
        shot.shot.surface = line.wall->normal;
        dealImpact(world, shot, *line.wall);
        burst(world, shot, {});
    } else {
        showEnding(world, shot, Ending::Faded);
        transform(world, shot);
    }
    return hit;
}

} // namespace

ActorId touchedByContact(const World& world, const Actor& shot) {
    return nextVictim(world, shot, traceLine(world, shot, shot.orientation.forward), {}).id;
}

void reportInstantMiss(World& world, Actor& shot, const Vec3& direction) {
    const Actor* quarry = world.find(shot.shot.pursuit.quarry);
    const TracedLine line = traceLine(world, shot, direction);
    const std::string_view fate = line.wall ? fateAgainst(*line.wall) : "reached its range";
    if (quarry == nullptr) {
        reportMiss(world, shot, EventKind::Missed, fate);
        return;
    }
    const ProjectileRow& row = shot.projectileRow();
    const Vec3 centre = placeSeenBy(world, shot, *quarry);
    const double distance = std::max(glm::distance(line.from, centre), quarry->radius);
    const double reach = reachOf(row, world.rules());
    const auto degreesOff = [&](const Vec3& aim) { return cosineToDegrees(Cone{line.from, aim}.cosineTo(centre)); };
    const double halfWidth = 90 - cosineToDegrees(quarry->radius / distance);
    shot.shot.pursuit.closestGap =
        glm::distance(nearestOnSegment(centre, line.from, line.from + line.delta), centre) - quarry->radius;

    MissReason reason;
    if (distance - quarry->radius > reach) {
        reason = {fmt::format("{:.0f} units away, beyond the range of {:.0f}", distance - quarry->radius, reach),
                  "range"};
    } else if (degreesOff(direction) <= halfWidth) {
        const char* blocked = line.wall && line.wall->onTerrain ? "the ground was in the way" : "a wall was in the way";
        reason = {line.wall ? blocked : "it grazed at the end of its range"};
    } else if (degreesOff(shot.shot.aim) <= halfWidth) {
        reason = {fmt::format("the aim was true, but a spread of {:g}° threw it wide", row.spread), "spread"};
    } else {
        reason = {fmt::format("aimed {:.1f}° off a target {:.1f}° in radius", degreesOff(shot.shot.aim), halfWidth)};
    }
    reportMiss(world, shot, EventKind::Missed, fate, reason);
}

void resolveInstantShot(World& world, Actor& shot) {
    const ProjectileRow& row = shot.projectileRow();
    const Actor* quarry = world.find(shot.shot.pursuit.quarry);
    const Vec3 towards = quarry != nullptr ? quarry->position - shot.position : shot.orientation.forward;
    Vec3 nearest = -unitOr(towards, shot.orientation.forward);
    bool hit = false;
    shot.shot.origin = shot.position;
    for (std::int64_t pellet = 0; pellet < row.pellets; ++pellet) {
        const Vec3 direction = spreadDirection(row, shot.orientation, shot.random);
        nearest = glm::dot(direction, towards) >= glm::dot(nearest, towards) ? direction : nearest;
        hit = tracePellet(world, shot, direction) || hit;
    }
    if (!hit && missIsWorthReporting(shot)) {
        reportInstantMiss(world, shot, nearest);
    }
    shot.shot.spent = true;
}

} // namespace trichord
