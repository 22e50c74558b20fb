#include "core/sim/weapons/propulsion.h"

#include "core/model/weapon_figures.h"
#include "core/sim/weapons/armoury.h"
#include "core/sim/weapons/pursuit.h"
#include "core/sim/weapons/targets.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Descent 3's figure.
constexpr double kBurntOutDrag = 0.005;
/// Squared: what rounding leaves of a thrust that drag cancels.
constexpr double kBalancedForces = 1e-28;

bool hasReachedAge(const World& world, const Actor& shot, Nanoseconds age) {
    // Step times are rounded down to whole nanoseconds.
    return world.now() - shot.born + 1 >= age;
}

/// Returns the torque.
Vec3 steerByHand(const World& world, Actor& shot, double seconds) {
    const ProjectileRow& row = shot.projectileRow();
    const Controls& controls = world.find(shot.shot.shooter)->ship.controls;
    const Vec3 stick = glm::clamp(Vec3(controls.guidePitch, controls.guideHeading, 0), -1.0, 1.0) * row.fullRotthrust;
    if (row.rotdrag >= kNegligible) {
        return stick;
    }
    const Vec3 turns = stick * (seconds / kAngleUnitsPerTurn);
    shot.orientation = shot.orientation.turned(turns.x, turns.y, 0).normalised();
    shot.velocity = shot.orientation.forward * glm::length(shot.velocity);
    return Vec3(0);
}

void steerShot(World& world, Actor& shot, double seconds) {
    const ProjectileKit& kit = *shot.shot.kit;
    Vec3 torque{0};
    if (isGuided(world, shot)) {
        torque = steerByHand(world, shot, seconds);
    } else if (kit.law != nullptr && hasReachedAge(world, shot, kit.homingDelay)) {
        updateLock(world, shot, *kit.law);
        torque = kit.law->steer(world, shot, seconds);
    }
    if (torque != Vec3(0) || shot.spin != Vec3(0)) {
        rotate(world, shot, torque, {kit.row->mass, kit.row->rotdrag}, seconds);
    }
}

Motion thrustOn(World& world, Actor& shot, double seconds) {
    const ProjectileRow& row = shot.projectileRow();
    if (!shot.shot.burntOut && hasReachedAge(world, shot, shot.shot.kit->thrustTime)) {
        shot.shot.burntOut = true;
        shot.shot.guidance = {};
        world.report(EventKind::BurntOut, shot, fmt::format("burnt out after {:g} s", row.thrustTime));
    }
    if (shot.shot.burntOut) {
        rotate(world, shot, Vec3(0), {row.mass, kBurntOutDrag}, seconds);
        // Without mass, a force acts as an acceleration.
        const double weight = gravityOf(row.units, world.rules()) * (row.mass >= kNegligible ? row.mass : 1);
        return moveAgainstDrag(shot.velocity, {0, 0, -weight}, {row.mass, kBurntOutDrag}, seconds);
    }
    const Vec3 facedBefore = shot.orientation.forward;
    steerShot(world, shot, seconds);
    const Quirks& quirks = world.rules().quirks;
    const bool lags = row.rotdrag >= kNegligible && quirks.has(quirks.missileThrustLag);
    const double force = row.fullThrust * world.rules().scaleOf(row.units) * shot.shot.speedFactor;
    const Vec3 thrust = (lags ? facedBefore : shot.orientation.forward) * force;
    if (const Vec3 net = thrust - shot.velocity * row.drag;
        row.mass >= kNegligible && glm::dot(net, net) < kBalancedForces * force * force) {
        // Most missiles cruise, which needs no exponential.
        return {shot.velocity * seconds, shot.velocity};
    }
    return moveAgainstDrag(shot.velocity, thrust, {row.mass, row.drag}, seconds);
}

} // namespace

bool isFalling(const Actor& shot) {
    return shot.shot.burntOut || shot.projectileRow().trajectory == Trajectory::Ballistic;
}

bool isGuided(const World& world, const Actor& shot) {
    const Actor* pilot = shot.projectileRow().guided ? world.find(shot.shot.shooter) : nullptr;
    return pilot != nullptr && pilot->arms.guided == shot.id && !shot.shot.burntOut;
}

Motion coast(const World& world, const Actor& shot, double seconds) {
    if (!isFalling(shot)) {
        return {shot.velocity * seconds, shot.velocity};
    }
    return moveAgainstDrag(shot.velocity, {0, 0, -gravityOf(shot.projectileRow().units, world.rules())}, {}, seconds);
}

Motion propel(World& world, Actor& shot, double seconds) {
    const ProjectileRow& row = shot.projectileRow();
    if (shot.shot.resting || row.trajectory == Trajectory::Stationary) {
        return {};
    }
    if (row.trajectory == Trajectory::Thrust) {
        return thrustOn(world, shot, seconds);
    }
    if (shot.shot.kit->law != nullptr || row.guided) {
        // With no engine, it keeps its speed and goes where its nose is turned.
        const double speed = glm::length(shot.velocity);
        shot.orientation = shot.orientation.turnedTowards(unitOr(shot.velocity, shot.orientation.forward), 1);
        steerShot(world, shot, seconds);
        shot.velocity = shot.orientation.forward * speed;
    }
    return coast(world, shot, seconds);
}

} // namespace trichord
