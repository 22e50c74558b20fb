#include "core/sim/aircraft/instruments.h"

#include "core/base/math.h"
#include "core/sim/aircraft/aerodynamics.h"

namespace trichord {
namespace {

/// In feet: how far down the height gauge looks.
constexpr double kHighestReading = 60000;

} // namespace

Attitude attitudeOf(const Orientation& orientation) {
    const auto& [nose, right, up] = orientation;
    const double level = std::sqrt(nose.x * nose.x + nose.y * nose.y);
    const double pitch = math::degrees(math::atan2(nose.z, level));
    if (level < 1e-9) {
        // Straight up or down, yaw and roll are the same turn.
        return {math::degrees(math::atan2(right.x, -right.y)), pitch, 0};
    }
    return {math::degrees(math::atan2(nose.y, nose.x)), pitch, math::degrees(math::atan2(-right.z, up.z))};
}

Orientation orientationOf(const Attitude& attitude) {
    return Orientation::fromAngles(attitude.yaw, attitude.pitch).turned(0, 0, -attitude.roll / 360);
}

FlightInstruments instrumentsOf(const World& world, const Actor& aircraft) {
    const AircraftRow& row = aircraft.aircraftRow();
    const AircraftState& state = aircraft.aircraft;
    const double foot = world.rules().mesaScale;
    const bool isArcade = state.model == FlightModel::Arcade;
    const Vec3 velocity = aircraft.velocity / foot;
    const auto below = world.level().ray(aircraft.position, {0, 0, -kHighestReading * foot}, Mover::Body);
    return {.knots = glm::length(velocity) / kKnot,
            .thrust = std::clamp(aircraft.ship.controls.thrust, 0.0, 100.0),
            .engine = 100 * state.engine,
            .altitude = aircraft.position.z / foot - row.gearHeight,
            .height =
                below ? std::optional(std::max(0.0, below->fraction * kHighestReading - row.gearHeight)) : std::nullopt,
            .climb = velocity.z,
            .attitude = attitudeOf(aircraft.orientation),
            .angleOfAttack = angleOfAttackOf(aircraft.orientation, velocity),
            .model = state.model,
            .gearDown = state.gearDown,
            .onGround = state.onGround,
            .stalled = state.stalled,
            .slowestKnots = isArcade ? row.flyingSpeed : stallSpeedOf(row) / kKnot,
            .topKnots = isArcade ? row.topSpeed : topSpeedOf(row).value_or(2 * glideSpeedOf(row)) / kKnot,
            .landingKnots = row.landingSpeed};
}

std::array<Vec3, 4> boundingSquareOf(const Rules& rules, const Actor& aircraft, const Pose& pose) {
    const AircraftRow& row = aircraft.aircraftRow();
    const double half = hullRadiusOf(row) * rules.mesaScale;
    // As low as the wheels, or as the nose, the tail or a wing tip when one hangs lower.
    const double depth = std::max({row.gearHeight, std::abs(pose.orientation.forward.z) * row.length / 2,
                                   std::abs(pose.orientation.right.z) * row.span / 2});
    const Vec3 centre = pose.position - Vec3(0, 0, depth * rules.mesaScale);
    const Orientation level = Orientation::fromAngles(attitudeOf(pose.orientation).yaw);
    const Vec3 ahead = level.forward * half;
    const Vec3 right = level.right * half;
    return {centre + ahead + right, centre + ahead - right, centre - ahead - right, centre - ahead + right};
}

} // namespace trichord
