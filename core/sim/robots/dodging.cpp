#include "core/sim/robots/dodging.h"

#include "core/base/math.h"
#include "core/sim/difficulty.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Descent 3's figure.
constexpr double kLeastDanger = 5;
/// Our choice: the shots that a robot keeps in mind.
constexpr std::size_t kMostDodges = 5;

void reactToShot(World& world, Actor& robot, const Actor& shooter, const Actor* shot) {
    const RobotRow& row = robot.robotRow();
    const double chance = row.dodgePercent * scalesOf(world.rules().difficulty).dodgeChance;
    const double roll = robot.random.uniform();
    if (roll >= chance) {
        return;
    }
    Mind& mind = robot.mind;
    mind.dodgedSinceCheck = true;
    const std::string rolled = fmt::format("it rolled {:.3f}, under {:g}", roll, chance);
    if (shot == nullptr) {
        world.report(EventKind::Dodged, robot, fmt::format("flinches at {}'s shot: {}", shooter.name, rolled), &shooter)
            .numbers = {{"roll", roll}, {"chance", chance}};
        return;
    }
    if (mind.dodges.size() == kMostDodges) {
        mind.dodges.erase(mind.dodges.begin());
    }
    const double persistence = 1 + 3 * row.lifePreservation * robot.random.uniform();
    mind.dodges.push_back({.shot = shot->id, .persistence = toNanoseconds(persistence)});
    const ShotThreat threat = judgeThreat(world, robot, *shot);
    const double offset = glm::length(threat.offset);
    world
        .report(EventKind::Dodged, robot,
                fmt::format("{} {}: {}; the shot's line is {:.0f} units off, and it avoids those within {:.0f}",
                            threat.threatens() ? "dodges" : "watches", shot->name, rolled, offset, threat.danger),
                shot)
        .numbers = {
        {"roll", roll}, {"chance", chance}, {"offset", offset}, {"danger", threat.danger}, {"seconds", persistence}};
}

Vec3 awayFromLine(Actor& robot, const Actor& shot, const ShotThreat& threat) {
    if (const double distance = glm::length(threat.offset); distance > 1e-3) {
        return threat.offset / distance;
    }
    const Orientation axes = Orientation().turnedTowards(glm::normalize(shot.velocity), 1);
    const auto [sin, cos] = math::sinCosTurns(robot.random.uniform());
    return axes.right * cos + axes.up * sin;
}

} // namespace

ShotThreat judgeThreat(const World& world, const Actor& robot, const Actor& shot) {
    const Vec3 apart = robot.position - shot.position;
    const double along = glm::dot(apart, shot.velocity);
    return {along > 0, along != 0 ? apart - shot.velocity * (along / glm::dot(shot.velocity, shot.velocity)) : apart,
            std::max(world.scaled(kLeastDanger), 2 * robot.radius + shot.radius)};
}

Vec3 dodge(World& world, const Roster& roster, Actor& robot) {
    Mind& mind = robot.mind;
    if (robot.robotRow().dodgePercent > 0 && mind.alert() && mind.onScreen && mind.sight == SightResult::Seen) {
        for (const Gunshot& gunshot : roster.gunshots) {
            if (const Actor* shooter = world.find(gunshot.shooter); shooter != nullptr && shooter->team != robot.team) {
                reactToShot(world, robot, *shooter, world.find(gunshot.shot));
            }
        }
    }
    Vec3 sum{0};
    for (Dodge& each : mind.dodges) {
        const Actor* shot = world.find(each.shot);
        const ShotThreat threat = shot != nullptr ? judgeThreat(world, robot, *shot) : ShotThreat();
        if (shot != nullptr && threat.threatens()) {
            each.push = awayFromLine(robot, *shot, threat) * threat.weight();
            each.until = world.time() + each.persistence;
        } else if (!threat.approaching) {
            each.shot = {};
        }
        sum += world.time() < each.until ? each.push : Vec3(0);
    }
    std::erase_if(mind.dodges, [&](const Dodge& each) { return !each.shot && world.time() >= each.until; });
    return sum;
}

} // namespace trichord
