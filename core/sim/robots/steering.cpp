#include "core/sim/robots/steering.h"

#include "core/sim/difficulty.h"
#include "core/sim/flight/motion.h"
#include "core/sim/flight/slide.h"
#include "core/sim/robots/routes.h"
#include "core/sim/robots/senses.h"

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kRetreatWithin = 0.7;
constexpr double kCircleUntil = 1.5;
constexpr Nanoseconds kStrafeTime = 2 * kSecond;
constexpr double kLargeRobot = 32;
/// The cosines of 1° and 5°.
constexpr double kDeadZone = 0.9998476951563913;
constexpr double kLargeDeadZone = 0.9961946980917455;
// Our choices.
constexpr double kRightingRate = 2;
constexpr double kSearchTurnShare = 0.4;
constexpr double kAvoidanceWeight = 1.5;

Vec3 unitOrZero(const Vec3& vector) {
    const double length = glm::length(vector);
    return length > 1e-9 ? vector / length : Vec3(0);
}

Activity chooseActivity(const World& world, const Actor& robot) {
    const Mind& mind = robot.mind;
    const RobotRow& row = robot.robotRow();
    const Actor* target = world.find(mind.target);
    if (mind.fleeing()) {
        return Activity::Flee;
    }
    if (!mind.alert() || target == nullptr) {
        return mind.awareness > 0 || row.persistent ? Activity::Idle : Activity::Dormant;
    }
    if (!row.moves()) {
        return Activity::Hold;
    }
    if (!hasJustSensed(world, robot) || mind.sight == SightResult::Blocked) {
        return Activity::Approach;
    }
    const double gap = gapBetween(robot, *target);
    const double circle = world.scaled(row.circleDistance);
    if (row.tactic == RobotTactic::Stalker) {
        return gap > circle ? Activity::Approach : Activity::Hold;
    }
    if (gap < kRetreatWithin * circle) {
        return Activity::Retreat;
    }
    const bool engaged = mind.activity == Activity::Circle || mind.activity == Activity::Retreat;
    return gap <= circle * (engaged ? kCircleUntil : 1) ? Activity::Circle : Activity::Approach;
}

void updateActivity(const World& world, Actor& robot) {
    Mind& mind = robot.mind;
    const Activity before = std::exchange(mind.activity, chooseActivity(world, robot));
    if (mind.activity == before) {
        return;
    }
    mind.route = {};
    if (before != Activity::Circle && before != Activity::Retreat) {
        mind.circlingSince = world.time();
    }
}

Vec3 goalDirection(World& world, Actor& robot, double speed) {
    const Mind& mind = robot.mind;
    const Orientation& axes = robot.orientation;
    switch (mind.activity) {
    case Activity::Flee:
        return headForRefuge(world, robot, speed);
    case Activity::Approach:
        return headFor(world, robot, mind.sensedPosition, speed);
    case Activity::Retreat:
        return unitOrZero(robot.position - mind.sensedPosition);
    case Activity::Circle:
        return std::array{axes.right, -axes.right, axes.up,
                          -axes.up}[(world.time() - mind.circlingSince) / kStrafeTime % 4];
    default:
        return Vec3(0);
    }
}

/// The bodies that it may meet in this step, and the push away from the friends among them.
Vec3 surveyNeighbours(const World& world, const Actor& robot, double seconds, std::vector<ActorId>& neighbours) {
    const double spacing = world.scaled(robot.robotRow().avoidFriendsDistance);
    const double stride =
        (glm::length(robot.velocity) + world.scaled(robot.robotRow().maxDeltaVelocity) * seconds) * seconds;
    Vec3 push{0};
    world.bodiesNear(robot.position, robot.radius + std::max(spacing, 2 * stride), [&](const Actor& other) {
        if (other.id == robot.id) {
            return;
        }
        neighbours.push_back(other.id);
        if (const double gap = gapBetween(robot, other); other.team == robot.team && spacing > 0 && gap < spacing) {
            push += unitOrZero(robot.position - other.position) * (kAvoidanceWeight * (1 - gap / spacing));
        }
    });
    return push;
}

void accelerate(const World& world, Actor& robot, const Vec3& wanted, double factor, double seconds) {
    const RobotRow& row = robot.robotRow();
    const double free = 2 * world.scaled(row.maxVelocity);
    if (const double speed = glm::length(robot.velocity); speed > free && row.mass > kNegligible) {
        const Vec3 excess = robot.velocity * (1 - free / speed);
        robot.velocity += moveAgainstDrag(excess, Vec3(0), {row.mass, row.drag}, seconds).velocity - excess;
    }
    const Vec3 change = wanted - robot.velocity;
    const double most = world.scaled(row.maxDeltaVelocity) * std::max(1.0, factor) * seconds;
    const double length = glm::length(change);
    robot.velocity = length > most ? robot.velocity + change * (most / length) : wanted;
}

/// Returns the direction of its goal.
Vec3 moveRobot(World& world, Actor& robot, const Vec3& dodgePush, double seconds) {
    const RobotRow& row = robot.robotRow();
    const Mind& mind = robot.mind;
    const bool resting = mind.activity == Activity::Dormant || mind.activity == Activity::Idle;
    if (resting && robot.velocity == Vec3(0) && dodgePush == Vec3(0)) {
        return Vec3(0);
    }
    const DifficultyScales scales = scalesOf(world.rules().difficulty);
    const double topSpeed = world.scaled(row.maxVelocity) * scales.robotSpeed;
    double factor = mind.fleeing() ? row.fleeVelPercent : row.attackVelPercent;
    const Vec3 goal = goalDirection(world, robot, topSpeed * factor);
    if (dodgePush != Vec3(0)) {
        factor = std::max(goal != Vec3(0) ? factor : 0, row.dodgeVelPercent * scales.dodgeSpeed);
    } else if (goal == Vec3(0)) {
        factor = 1;
    }
    std::vector<ActorId> neighbours;
    const Vec3 avoidance = surveyNeighbours(world, robot, seconds, neighbours);
    const Vec3 direction = unitOrZero(goal + dodgePush + (resting ? Vec3(0) : avoidance));
    accelerate(world, robot, direction * (topSpeed * factor), factor, seconds);
    slideBody(world, robot, seconds, neighbours);
    return goal;
}

void turnRobot(const World& world, Actor& robot, const Vec3& facing, double share, double seconds) {
    const RobotRow& row = robot.robotRow();
    Orientation& axes = robot.orientation;
    if (facing == Vec3(0) || glm::dot(axes.forward, facing) > (row.size > kLargeRobot ? kLargeDeadZone : kDeadZone)) {
        return;
    }
    const double rate = row.maxTurnRate * scalesOf(world.rules().difficulty).robotSpeed * share;
    axes = axes.turnedTowards(facing, rate * seconds / kAngleUnitsPerTurn);
    // Turning by the shortest way rolls it little by little.
    axes.up.z += std::min(0.5, kRightingRate * seconds);
    axes = axes.normalised();
}

} // namespace

void steer(World& world, Actor& robot, const Vec3& dodgePush, const std::optional<Vec3>& aimPoint, double seconds) {
    updateActivity(world, robot);
    const Mind& mind = robot.mind;
    const Vec3 goal = robot.robotRow().moves() ? moveRobot(world, robot, dodgePush, seconds) : Vec3(0);
    const Vec3 toSensed = mind.sensedPosition - robot.position;
    if (mind.fleeing() && robot.robotRow().moves()) {
        turnRobot(world, robot, unitOrZero(robot.velocity), 1, seconds);
    } else if (mind.activity == Activity::Dormant || mind.activity == Activity::Idle) {
        return;
    } else if (aimPoint) {
        turnRobot(world, robot, unitOrZero(*aimPoint - robot.position), 1, seconds);
    } else if (goal != Vec3(0)) {
        turnRobot(world, robot, goal, 1, seconds);
    } else if (glm::length(toSensed) > 4 * robot.radius) {
        turnRobot(world, robot, unitOrZero(toSensed), 1, seconds);
    } else {
        // It is where it last sensed its target, and looks about.
        const Vec3& right = robot.orientation.right;
        turnRobot(world, robot, unitOrZero({right.x, right.y, 0}), kSearchTurnShare, seconds);
    }
}

} // namespace trichord
