#include "core/sim/aircraft/ground_roll.h"

#include "core/sim/aircraft/aerodynamics.h"
#include "core/sim/aircraft/arcade.h"
#include "core/sim/aircraft/ground_contact.h"
#include "core/sim/aircraft/instruments.h"
#include "core/sim/flight/slide.h"

#include <fmt/core.h>

namespace trichord {
namespace {

// We chose these. Angles are in degrees.
/// How fast the wings come level, a second.
constexpr double kLevellingRate = 30;
/// The stick raises the nose from this share of the slowest flying speed, and to this share of `landing_pitch`.
constexpr double kRotationPace = 0.8;
constexpr double kHighestRotation = 0.8;
/// An arcade aircraft lifts off with its nose this high.
constexpr double kArcadeLiftOffPitch = 3;
/// In seconds: how soon the tyres stop a sideways skid.
constexpr double kSkidLag = 0.15;
/// Above taxiing speed, it survives no slope steeper than `landing_slope` by this.
constexpr double kRoughGround = 7;

double movedTowards(double value, double goal, double most) {
    return value + std::clamp(goal - value, -most, most);
}

Attitude attitudeAfter(const Airframe& frame, double speed) {
    Attitude attitude = attitudeOf(frame.actor.orientation);
    const bool rotates = frame.stick.x < 0 && speed >= kRotationPace * frame.slowestSpeed();
    attitude.pitch = movedTowards(attitude.pitch, rotates ? kHighestRotation * frame.row.landingPitch : 0,
                                  kRotationRate * (rotates ? -frame.stick.x : 1) * frame.seconds);
    attitude.roll = movedTowards(attitude.roll, 0, kLevellingRate * frame.seconds);
    // The nose wheel needs some way on, and is trusted less the faster it goes.
    const double pace = speed / (kTaxiKnots * kKnot);
    const double grip = std::abs(pace) > 1 ? 1 / pace : std::clamp(2 * pace, -1.0, 1.0);
    attitude.yaw +=
        std::clamp(frame.stick.z - frame.stick.y, -1.0, 1.0) * frame.row.steeringRate * grip * frame.seconds;
    return attitude;
}

/// Returns whether its wings now carry it.
bool accelerate(Airframe& frame, const Orientation& level) {
    const AircraftRow& row = frame.row;
    const Vec3& nose = frame.actor.orientation.forward;
    const Vec3 before = frame.velocity();
    double speed = glm::dot(before, level.forward);
    const double downhill = kStandardGravity * glm::dot(frame.state.groundNormal, level.forward);
    double load = kStandardGravity;
    bool flies = false;
    if (frame.state.model == FlightModel::Arcade) {
        speed = arcadeSpeedAfter(frame, speed, downhill);
        flies = frame.stick.x < 0 && speed >= frame.slowestSpeed() &&
                attitudeOf(frame.actor.orientation).pitch >=
                    std::min(kArcadeLiftOffPitch, kHighestRotation * row.landingPitch / 2);
    } else {
        const AirForces forces = airForcesOn(frame, before);
        speed = movedTowards(speed, 0, forces.drag * frame.seconds) +
                (forces.thrust * glm::dot(nose, level.forward) + downhill) * frame.seconds;
        load -= forces.across.z + forces.thrust * nose.z;
        flies = load < 0;
    }
    const double friction =
        row.rollingFriction + row.brakeFriction * std::clamp(frame.actor.ship.controls.brake, 0.0, 1.0);
    speed = movedTowards(speed, 0, friction * std::max(load, 0.0) * frame.seconds);
    const double skid = glm::dot(before, level.right) * (1 - frame.shareSettled(kSkidLag));
    frame.setVelocity(level.forward * speed + level.right * (speed != 0 ? skid : 0));
    return flies;
}

void runInto(Airframe& frame, const Strike& strike, const Pose& before) {
    Actor& actor = frame.actor;
    const double knots = glm::length(frame.velocity()) / kKnot;
    static_cast<Pose&>(actor) = before;
    const bool wasClear = frame.world.time() - actor.ship.contact.time > kSecond;
    noteContact(frame.world, actor, {strike.contact, strike.body != nullptr ? strike.body->id : ActorId()});
    if (knots > kTaxiKnots) {
        crashInto(frame, strike);
        return;
    }
    if (wasClear) {
        frame.world
            .report(EventKind::Bumped, actor,
                    fmt::format("taxied into {} at {:.0f} knots and stopped",
                                strike.body != nullptr ? strike.body->name : "a wall", knots),
                    strike.body)
            .numbers = {{"knots", knots}};
    }
    actor.velocity = Vec3(0);
}

} // namespace

void rollOnGround(Airframe& frame) {
    Actor& actor = frame.actor;
    AircraftState& state = frame.state;
    const Pose before = actor;
    const Attitude attitude = attitudeAfter(frame, glm::dot(frame.velocity(), actor.orientation.forward));
    actor.orientation = orientationOf(attitude);
    const bool flies = accelerate(frame, Orientation::fromAngles(attitude.yaw));
    actor.position += actor.velocity * frame.seconds;
    if (const auto strike = actor.velocity != Vec3(0) ? firstStrike(frame, before) : std::nullopt) {
        runInto(frame, *strike, before);
        return;
    }
    const std::optional<Support> support = supportUnder(frame, kerbHeightOf(frame));
    if (support) {
        actor.position.z += support->rise;
        state.groundNormal = support->normal;
        if (slopeOf(support->normal) > frame.row.landingSlope + kRoughGround &&
            glm::length(frame.velocity()) > kTaxiKnots * kKnot) {
            crashInto(frame, {{0, support->normal}});
            return;
        }
    }
    if (flies || !support) {
        state.onGround = false;
        state.liftedAt = frame.world.time();
    }
}

} // namespace trichord
