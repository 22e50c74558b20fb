#include "core/sim/robots/aim.h"

#include "core/sim/difficulty.h"
#include "core/sim/flight/motion.h"
#include "core/sim/weapons/damage.h"

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kWidestSpread = 16768;
constexpr double kInsaneSpread = 5000;
constexpr double kLeastAccuracyToPredict = 0.4;

/// The push that a ship's pilot asks for, as far as a robot can tell.
Vec3 thrustSeen(const World& world, const Actor& ship) {
    const Controls& controls = ship.ship.controls;
    const Orientation& axes = ship.orientation;
    const Vec3 held = glm::clamp(Vec3(controls.forward, controls.side, controls.vertical), -1.0, 1.0);
    const double forward = controls.afterburner > 0 && ship.ship.tank > 0 ? 1.6 : held.x;
    const Zone* room = world.level().roomAt(ship.position);
    const double scale = ship.shipRow().movementScalar * (room != nullptr && room->outdoor ? 1.3 : 1);
    return (axes.forward * forward + axes.right * held.y + axes.up * held.z) *
           world.scaled(ship.shipRow().fullThrust * scale);
}

} // namespace

std::optional<double> timeToMeet(const Vec3& muzzle, const Actor& target, double shotSpeed) {
    const Vec3 offset = target.position - muzzle;
    const double distance = glm::length(offset);
    const double closing = distance > 0 ? shotSpeed - glm::dot(target.velocity, offset) / distance : 0;
    return closing > 0 ? std::optional(distance / closing) : std::nullopt;
}

Vec3 aimPointOf(const World& world, const Actor& robot, const Actor& target, double shotSpeed) {
    const Difficulty difficulty = world.rules().difficulty;
    const double accuracy = robot.robotRow().leadAccuracy;
    const std::optional<double> time = timeToMeet(robot.position, target, shotSpeed);
    if (!time || *time == 0 || difficulty == Difficulty::Trainee) {
        return target.position;
    }
    if (difficulty >= Difficulty::Hotshot && accuracy >= kLeastAccuracyToPredict && target.kind == ActorKind::Ship &&
        target.shipRow().physics == ShipPhysics::Descent3 && !isCloaked(world, target)) {
        const Inertia inertia{target.shipRow().mass, target.shipRow().drag};
        return target.position +
               moveAgainstDrag(target.velocity, thrustSeen(world, target), inertia, *time * accuracy).displacement;
    }
    return target.position + target.velocity * (*time * accuracy);
}

double spreadWidth(const Rules& rules, double fireSpread) {
    const double hardness = static_cast<double>(rules.difficulty) / static_cast<double>(Difficulty::Insane);
    const double share = rules.quirks.has(rules.quirks.steppedSpread) ? std::floor(hardness) : hardness;
    return std::max(fireSpread, scalesOf(rules.difficulty).minimumSpread) *
           (kWidestSpread + (kInsaneSpread - kWidestSpread) * share);
}

Orientation scattered(const Rules& rules, const Orientation& gun, double fireSpread, Random& random) {
    const double half = spreadWidth(rules, fireSpread) / kAngleUnitsPerTurn / 2;
    if (half == 0) {
        return gun;
    }
    const Vec3 turns{random.uniform(-half, half), random.uniform(-half, half), random.uniform(-half, half)};
    if (!rules.quirks.has(rules.quirks.worldAxisSpread)) {
        return gun.turned(turns.x, turns.y, turns.z);
    }
    const Orientation world = Orientation().turned(turns.x, turns.y, turns.z);
    const auto turn = [&](const Vec3& axis) {
        return world.forward * axis.x - world.right * axis.y + world.up * axis.z;
    };
    return {turn(gun.forward), turn(gun.right), turn(gun.up)};
}

} // namespace trichord
