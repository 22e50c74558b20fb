#include "core/sim/aircraft/aerodynamics.h"

#include "core/base/math.h"

#include <fmt/core.h>

namespace trichord {
namespace {

// We chose these. Angles are in degrees.
/// Upside down, the wing stalls at this share of `max_lift`.
constexpr double kInvertedLift = 0.7;
/// So far past the stall, the flow has left the whole wing, which then acts as a plate.
constexpr double kSeparationAngle = 6;
/// A plate's greatest lift as a share of `max_lift`, and its drag coefficient when square to the air.
constexpr double kPlateLift = 0.7;
constexpr double kPlateDrag = 1.3;
/// The fuselage's coefficients when it goes sideways.
constexpr double kSideForce = 0.6;
constexpr double kSideDrag = 0.5;
/// A stall lasts until the angle of attack is this far inside the limit.
constexpr double kRecoveryAngle = 3;
/// The tail turns the nose to the wind at this many degrees a second for each degree off.
constexpr double kWeathervane = 2;
/// The stick weakens over this many degrees of attack before the stall, to this share, as a warning.
constexpr double kBuffetAngle = 6;
constexpr double kBuffetAuthority = 0.2;
/// In feet a second: below this the air has no direction worth the name.
constexpr double kStillAir = 1e-3;

/// The angles of attack between which the flow stays on the wing.
Range attachedAngles(const AircraftRow& row) {
    return {-(kInvertedLift * row.maxLift + row.liftAtZero) / row.liftSlope, stallAngleOf(row)};
}

/// Signed: how far the angle is outside the range.
double excessOver(const Range& range, double angle) {
    return angle > range.max ? angle - range.max : std::min(0.0, angle - range.min);
}

void noteStall(Airframe& frame, double attack) {
    const Range attached = attachedAngles(frame.row);
    const double margin = frame.state.stalled ? kRecoveryAngle : 0;
    const bool stalled = excessOver({attached.min + margin, attached.max - margin}, attack) != 0;
    if (!std::exchange(frame.state.stalled, stalled) && stalled) {
        const double knots = glm::length(frame.velocity()) / kKnot;
        frame.world
            .report(EventKind::Stalled, frame.actor,
                    fmt::format("stalled at {:.0f} knots: {:.0f}° of attack, and its wing bears {:.0f}°", knots, attack,
                                attack > attached.max ? attached.max : attached.min))
            .numbers = {{"knots", knots}, {"angle_of_attack", attack}};
    }
}

/// Pitch, heading and bank in degrees a second. With the stick let go it keeps its attitude, unless it is stalled.
Vec3 turnRatesOf(const Airframe& frame, const Vec3& velocity, double attack) {
    const AircraftRow& row = frame.row;
    const double speed = std::max(glm::length(velocity), kStillAir);
    const double pace = std::min(1.0, speed / frame.slowestSpeed());
    const Range attached = attachedAngles(row);
    const double room = frame.stick.x < 0 ? attached.max - attack : attack - attached.min;
    const double pitchRate = std::min(row.pitchRate, math::degrees((row.maxLoad - 1) * kStandardGravity / speed)) *
                             std::clamp(room / kBuffetAngle, kBuffetAuthority, 1.0);
    Vec3 rates = frame.stick * Vec3(pitchRate, row.yawRate, row.rollRate) * (pace * pace);
    const double slip = 90 - math::degrees(math::acos(glm::dot(velocity, frame.actor.orientation.right) / speed));
    rates.y += kWeathervane * pace * slip;
    if (frame.state.stalled) {
        const double margin = 2 * kRecoveryAngle;
        rates.x += kWeathervane * pace * excessOver({attached.min + margin, attached.max - margin}, attack);
    }
    return rates;
}

} // namespace

double angleOfAttackOf(const Orientation& axes, const Vec3& velocity) {
    return glm::length(velocity) < kStillAir
               ? 0
               : math::degrees(math::atan2(-glm::dot(velocity, axes.up), glm::dot(velocity, axes.forward)));
}

AirForces airForcesOn(const Airframe& frame, const Vec3& velocity) {
    const AircraftRow& row = frame.row;
    const Orientation& axes = frame.actor.orientation;
    const double perPound = kStandardGravity / row.weight;
    AirForces forces{.thrust = frame.state.engine * row.maxThrust * perPound};
    const double speed = glm::length(velocity);
    if (speed < kStillAir) {
        return forces;
    }
    const double attack = angleOfAttackOf(axes, velocity);
    const double excess = excessOver(attachedAngles(row), attack);
    const double separated = std::min(1.0, std::abs(excess) / kSeparationAngle);
    const math::SinCos plate = math::sinCosDegrees(attack);
    const double lift = glm::mix(row.liftAtZero + row.liftSlope * (attack - excess),
                                 kPlateLift * row.maxLift * 2 * plate.sin * plate.cos, separated);
    const Vec3 path = velocity / speed;
    const double slip = glm::dot(path, axes.right);
    const double drag = row.zeroLiftDrag + (frame.state.gearDown ? row.gearDrag : 0) +
                        inducedDragFactorOf(row) * lift * lift + separated * kPlateDrag * plate.sin * plate.sin +
                        kSideDrag * slip * slip;
    const double perCoefficient = kAirDensity / 2 * speed * speed * row.wingArea * perPound;
    forces.across =
        (glm::cross(axes.right, path) * lift - (axes.right - path * slip) * (kSideForce * slip)) * perCoefficient;
    forces.drag = drag * perCoefficient;
    return forces;
}

void flyAerodynamic(Airframe& frame) {
    Vec3 velocity = frame.velocity();
    const double attack = angleOfAttackOf(frame.actor.orientation, velocity);
    noteStall(frame, attack);
    frame.turn(turnRatesOf(frame, velocity, attack));

    // Falling is exact, lift only turns the velocity and drag only shortens it, so no step size can add energy.
    const Vec3 pull =
        frame.actor.orientation.forward * airForcesOn(frame, Vec3(0)).thrust - Vec3(0, 0, kStandardGravity);
    const auto fallHalfway = [&] {
        const double half = frame.seconds / 2;
        frame.actor.position += (velocity + pull * (half / 2)) * (half * frame.foot);
        velocity += pull * half;
    };
    fallHalfway();
    if (const double speed = glm::length(velocity); speed >= kStillAir) {
        const AirForces forces = airForcesOn(frame, velocity);
        velocity = glm::normalize(velocity + forces.across * frame.seconds) *
                   (speed / (1 + forces.drag * frame.seconds / speed));
    }
    fallHalfway();
    frame.setVelocity(velocity);
}

} // namespace trichord
