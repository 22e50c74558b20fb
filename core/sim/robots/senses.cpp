#include "core/sim/robots/senses.h"

#include "core/base/math.h"
#include "core/sim/difficulty.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/loadout.h"

#include <fmt/format.h>

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kAlertSightRange = 800;
constexpr double kIdleSightRange = 500;
constexpr double kHearingRange = 60;
constexpr double kSlowForgetting = 0.833;
constexpr double kFastForgetting = 20;
constexpr double kOnScreenMemory = 20;
constexpr double kSensedMemory = 25;
constexpr double kJustSensed = 2;
constexpr double kLookInterval = 0.15;
constexpr double kPauseAfterSight = 0.35;
constexpr double kIdleLookInterval = 2;
constexpr double kIdleLookAfter = 7;
/// Our choice: how many of its nearest enemies a robot tries in one look.
constexpr std::size_t kEnemiesTried = 3;

bool happenedWithin(const World& world, const std::optional<Nanoseconds>& time, double seconds) {
    return time && toSeconds(world.time() - *time) < seconds;
}

bool isExposed(const World& world, const Actor& target) {
    const bool afterburning = target.ship.controls.afterburner > 0 && target.ship.tank > 0;
    return !isCloaked(world, target) || afterburning || isBurning(world, target);
}

/// The nearest first; unused places are null.
std::array<const Actor*, kEnemiesTried> nearestEnemies(const World& world, const Roster& roster, const Actor& robot) {
    std::array<const Actor*, kEnemiesTried> nearest{};
    for (const auto& [team, members] : roster.teams) {
        for (std::size_t index = 0; team != robot.team && index < members.size(); ++index) {
            const Actor* enemy = world.find(members[index]);
            for (std::size_t place = 0; enemy != nullptr && place < nearest.size(); ++place) {
                if (nearest[place] == nullptr || gapBetween(robot, *enemy) < gapBetween(robot, *nearest[place])) {
                    std::swap(enemy, nearest[place]);
                }
            }
        }
    }
    return nearest;
}

void senseTarget(const World& world, Mind& mind, const Actor& target) {
    mind.awareness = std::max(mind.awareness, Mind::kSensedAwareness);
    mind.target = target.id;
    mind.lastSensed = world.time();
    mind.sensedPosition = target.position;
}

void forget(World& world, Actor& robot, double seconds) {
    Mind& mind = robot.mind;
    const bool wasAlert = mind.alert();
    const bool slowly = happenedWithin(world, mind.lastOnScreen, kOnScreenMemory) ||
                        happenedWithin(world, mind.lastSensed, kSensedMemory);
    mind.awareness = std::max(0.0, mind.awareness - (slowly ? kSlowForgetting : kFastForgetting) * seconds);
    if (wasAlert && !mind.alert()) {
        const double quiet = toSeconds(world.time() - mind.lastSensed.value_or(robot.born));
        world
            .report(EventKind::Calmed, robot, fmt::format("is no longer alert: it sensed no enemy for {:.1f} s", quiet))
            .numbers = {{"seconds", quiet}};
    }
}

void feelHits(World& world, Actor& robot, double seconds) {
    Mind& mind = robot.mind;
    const double lost = robot.damageTaken - std::exchange(mind.damageFelt, robot.damageTaken);
    if (lost <= 0 && !happenedWithin(world, robot.vitals.lastHurt, 1.01 * seconds)) {
        return;
    }
    const Actor* attacker = world.find(robot.vitals.lastAttacker);
    if (!mind.alert()) {
        world.report(EventKind::Noticed, robot, fmt::format("was alerted by a hit of {:g}", lost), attacker).numbers = {
            {"damage", lost}};
        mind.sensedPosition = robot.position;
    }
    mind.awareness = Mind::kFullAwareness;
    if (attacker != nullptr && attacker->team != robot.team) {
        mind.target = attacker->id;
        mind.sensedPosition = attacker->position;
    }
}

void hear(World& world, Actor& robot, const Actor& source, double soundRange) {
    const double range = robot.robotRow().hearing * (soundRange > 0 ? soundRange : world.scaled(kHearingRange));
    const double distance = glm::distance(robot.position, source.position);
    const Rules& rules = world.rules();
    const bool watched = distance >= range && rules.quirks.has(rules.quirks.shotsAlertOnScreen) && !rules.multiplayer &&
                         isOnScreenOf(world, source, robot);
    if (distance >= range && !watched) {
        return;
    }
    if (!robot.mind.alert()) {
        world
            .report(EventKind::Noticed, robot,
                    watched ? fmt::format("was on screen when {} fired (shots_alert_on_screen)", source.name)
                            : fmt::format("heard {} fire {:.0f} units away, within its {:.0f}", source.name, distance,
                                          range),
                    &source)
            .numbers = {{"distance", distance}, {"range", range}};
    }
    // A noise does not distract it from an enemy that it can see.
    if (robot.mind.sight != SightResult::Seen || robot.mind.target == source.id) {
        senseTarget(world, robot.mind, source);
    }
}

void listen(World& world, Actor& robot, const Roster& roster) {
    for (const Gunshot& gunshot : roster.gunshots) {
        if (const Actor* ship = world.find(gunshot.shooter); ship != nullptr && ship->team != robot.team) {
            hear(world, robot, *ship, gunshot.soundRange);
        }
    }
    for (const AlarmRaised& alarm : world.lastStep().alarms) {
        const double distance = glm::distance(robot.position, alarm.position);
        const double range = robot.robotRow().hearing * alarm.radius;
        const Actor* owner = world.find(alarm.owner);
        if (owner == nullptr || alarm.team == robot.team || distance >= range ||
            robot.mind.sight == SightResult::Seen) {
            continue;
        }
        if (!robot.mind.alert()) {
            world.report(EventKind::Noticed, robot, fmt::format("heard an alarm {:.0f} units away", distance), owner)
                .numbers = {{"distance", distance}, {"range", range}};
        }
        robot.mind.awareness = std::max(robot.mind.awareness, Mind::kSensedAwareness);
        robot.mind.target = owner->id;
        robot.mind.sensedPosition = alarm.position;
    }
}

void reportSighting(World& world, const Actor& robot, const Actor& target, const Sighting& sighting) {
    const bool seen = sighting.result == SightResult::Seen;
    world
        .report(seen ? EventKind::Noticed : EventKind::Unseen, robot,
                fmt::format("{} {}: {}", seen ? "sees" : "does not see", target.name, describe(sighting, robot)),
                &target)
        .numbers = {{"angle", math::degrees(math::acos(sighting.cosine))},
                    {"fov", math::degrees(math::acos(robot.robotRow().fov))},
                    {"gap", sighting.gap},
                    {"range", sighting.range}};
}

double pauseAfter(const World& world, Actor& robot, SightResult result) {
    if (result == SightResult::Seen) {
        return kPauseAfterSight;
    }
    // Only rays are rationed.
    const bool idle = result == SightResult::Blocked &&
                      !happenedWithin(world, robot.mind.lastSeen.value_or(robot.born), kIdleLookAfter);
    return (idle ? kIdleLookInterval : kLookInterval) * robot.random.uniform(0.9, 1.1);
}

void look(World& world, const Roster& roster, Actor& robot) {
    Mind& mind = robot.mind;
    const Actor* target = world.find(mind.target);
    Sighting sighting = target != nullptr ? judgeSight(world, robot, *target) : Sighting();
    if (sighting.result != SightResult::Seen) {
        for (const Actor* enemy : nearestEnemies(world, roster, robot)) {
            if (enemy == nullptr || enemy == target || sighting.result == SightResult::Seen) {
                continue;
            }
            if (const Sighting other = judgeSight(world, robot, *enemy);
                other.result == SightResult::Seen || target == nullptr) {
                target = enemy;
                sighting = other;
            }
        }
    }
    const bool switched = target != nullptr && target->id != mind.target;
    if (target != nullptr && (switched || sighting.result != mind.sight)) {
        reportSighting(world, robot, *target, sighting);
    }
    if (switched) {
        mind.target = target->id;
        mind.lastSensed = sighting.result == SightResult::Seen ? mind.lastSensed : std::nullopt;
        mind.sensedPosition = robot.position;
    }
    mind.sight = sighting.result;
    if (target != nullptr && sighting.result == SightResult::Seen) {
        mind.lastSeen = world.time();
        senseTarget(world, mind, *target);
    }
    mind.nextLook = world.time() + toNanoseconds(pauseAfter(world, robot, sighting.result));
}

} // namespace

Roster::Roster(const World& world) {
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        if (body.kind == ActorKind::Ship) {
            ships.push_back(id);
        } else if (body.robotRow().thinks()) {
            robots.push_back(id);
        } else {
            continue;
        }
        auto team = std::ranges::find_if(teams, [&](const auto& entry) { return entry.first == body.team; });
        if (team == teams.end()) {
            team = teams.insert(team, {body.team, {}});
        }
        team->second.push_back(id);
    }
    for (const ShotFired& fired : world.lastStep().shots) {
        if (const Actor* shooter = world.find(fired.shooter); shooter != nullptr && shooter->kind == ActorKind::Ship) {
            const LauncherKit* launcher = selectedLauncher(*shooter);
            gunshots.push_back(
                {fired.shooter, fired.shot, launcher != nullptr ? world.scaled(launcher->row->soundRange) : 0});
        }
    }
}

double sightRange(const World& world, const Actor& robot) {
    return world.scaled(robot.mind.alert() ? kAlertSightRange : kIdleSightRange) *
           scalesOf(world.rules().difficulty).sightRange;
}

Sighting judgeSight(const World& world, const Actor& robot, const Actor& target) {
    const Vec3 offset = target.position - robot.position;
    const double distance = glm::length(offset);
    Sighting sighting{SightResult::Seen, distance > 0 ? glm::dot(robot.orientation.forward, offset) / distance : 1,
                      gapBetween(robot, target), sightRange(world, robot)};
    sighting.cosine = std::clamp(sighting.cosine, -1.0, 1.0);
    const CollisionLevel& level = world.level();
    const auto inOneRoom = [&] {
        const Zone* room = level.roomAt(robot.position);
        // Open country has no end, so there the range always counts.
        return room != nullptr && !(room->outdoor && level.terrain()) && room == level.roomAt(target.position);
    };
    if (!isExposed(world, target)) {
        sighting.result = SightResult::Cloaked;
    } else if (sighting.cosine < robot.robotRow().fov) {
        sighting.result = SightResult::OutsideView;
    } else if (sighting.gap > sighting.range && !inOneRoom()) {
        sighting.result = SightResult::TooFar;
    } else if (!level.lineIsClear(robot.position, target.position)) {
        // A clear ray also proves that the rooms see each other, so their table need not be traced.
        sighting.result = SightResult::Blocked;
    }
    return sighting;
}

std::string describe(const Sighting& sighting, const Actor& robot) {
    const double angle = math::degrees(math::acos(sighting.cosine));
    switch (sighting.result) {
    case SightResult::Seen:
        return fmt::format("{:.0f} units away and {:.0f}° off its nose", sighting.gap, angle);
    case SightResult::Cloaked:
        return "it is cloaked";
    case SightResult::OutsideView:
        return fmt::format("{:.0f}° off a {:.0f}° view", angle, math::degrees(math::acos(robot.robotRow().fov)));
    case SightResult::TooFar:
        return fmt::format("{:.0f} units away, and it sees {:.0f} beyond its room", sighting.gap, sighting.range);
    case SightResult::Blocked:
        return "a wall or a door is in the way";
    case SightResult::NoTarget:
        break;
    }
    return "there is no enemy";
}

bool isOnScreenOf(const World& world, const Actor& ship, const Actor& robot) {
    const Vec3 offset = robot.position - ship.position;
    return glm::dot(ship.orientation.forward, offset) >= world.rules().viewCone * glm::length(offset) &&
           world.level().lineIsClear(ship.position, robot.position);
}

bool hasJustSensed(const World& world, const Actor& robot) {
    return happenedWithin(world, robot.mind.lastSensed, kJustSensed);
}

void senseNearestEnemy(const World& world, const Roster& roster, Actor& robot) {
    robot.mind.sensedPosition = robot.position;
    if (const Actor* enemy = nearestEnemies(world, roster, robot).front()) {
        senseTarget(world, robot.mind, *enemy);
    }
}

void sense(World& world, const Roster& roster, Actor& robot, double seconds) {
    Mind& mind = robot.mind;
    forget(world, robot, seconds);
    mind.onScreen = std::ranges::any_of(roster.ships, [&](ActorId id) {
        const Actor* ship = world.find(id);
        return ship != nullptr && isOnScreenOf(world, *ship, robot);
    });
    if (mind.onScreen) {
        mind.lastOnScreen = world.time();
        mind.awareness = std::max(mind.awareness, Mind::kOnScreenAwareness);
    }
    feelHits(world, robot, seconds);
    listen(world, robot, roster);
    if (mind.awareness <= 0 && !robot.robotRow().persistent) {
        mind.sight = SightResult::NoTarget;
    } else if (world.time() >= mind.nextLook) {
        look(world, roster, robot);
    }
}

} // namespace trichord
