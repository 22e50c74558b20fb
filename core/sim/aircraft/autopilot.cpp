#include "core/sim/aircraft/autopilot.h"

#include "core/base/math.h"
#include "core/model/aircraft_figures.h"
#include "core/sim/aircraft/instruments.h"

namespace trichord {
namespace {

// We chose these. Angles are in degrees.
constexpr double kSteepestBank = 55;
constexpr double kCirclingBank = 25;
constexpr double kSteepestClimb = 20;
constexpr double kSteepestDive = 25;
/// It pulls up from what it would hit within so many seconds, or when it is lower than so many feet.
constexpr double kLookAhead = 5;
constexpr double kLowestHeight = 200;
/// Between passes it climbs to so many feet.
constexpr double kCruiseHeight = 1200;
/// It cruises at this many times its slowest speed, and stops climbing at that many.
constexpr double kCruisePace = 2.2;
constexpr double kClimbPace = 1.2;
/// A place that is nearer than so many seconds, and further off the nose than this, is left for another pass.
constexpr double kRunUp = 14;
constexpr double kWidestAim = 30;
/// The rate that it asks for, a second, for each degree of error.
constexpr double kGain = 2;

double wrapped(double degrees) {
    return degrees - 360 * std::round(degrees / 360);
}

double stickFor(double error, double fullRate) {
    return fullRate > 0 ? std::clamp(kGain * error / fullRate, -1.0, 1.0) : 0;
}

/// Whether level flight or its present path would meet something soon.
bool groundIsNear(const World& world, const Actor& aircraft, const FlightInstruments& panel) {
    const Vec3 below = aircraft.position - Vec3(0, 0, 2 * aircraft.radius);
    const Vec3 path = aircraft.velocity * kLookAhead;
    return panel.height.value_or(kLowestHeight) < kLowestHeight || world.level().ray(below, path, Mover::Body) ||
           world.level().ray(below, Vec3(path.x, path.y, 0) * 2.0, Mover::Body);
}

} // namespace

Controls autopilotControls(const World& world, const Actor& aircraft, const std::optional<Vec3>& offset) {
    const AircraftRow& row = aircraft.aircraftRow();
    const FlightInstruments panel = instrumentsOf(world, aircraft);
    const double pace = panel.knots / panel.slowestKnots;
    Controls controls{.flightModel = aircraft.ship.controls.flightModel};
    if (panel.onGround) {
        controls.thrust = offset ? 100 : 0;
        controls.brake = offset ? 0 : 1;
        controls.pitch = pace > kClimbPace ? -1 : 0;
        return controls;
    }
    controls.gearUp = 1;
    const double cruise = kCruisePace * panel.slowestKnots;
    controls.thrust = std::clamp(100 * (cruise + 4 * (cruise - panel.knots)) / panel.topKnots, 0.0, 100.0);

    // The wing needs its angle of attack on top of the path that is wanted.
    const double attack = panel.model == FlightModel::Aerodynamic ? panel.angleOfAttack : 0;
    const double shortfall = 1 - panel.height.value_or(kCruiseHeight) / kCruiseHeight;
    double pitch = attack * aircraft.orientation.up.z + kSteepestClimb * std::max(0.0, shortfall);
    double roll = kCirclingBank;
    if (groundIsNear(world, aircraft, panel)) {
        pitch = kSteepestClimb;
        roll = 0;
        controls.thrust = 100;
    } else if (offset) {
        const double toRight = wrapped(panel.attitude.yaw - math::degrees(math::atan2(offset->y, offset->x)));
        const double range = glm::length(Vec2(*offset));
        const double elevation = math::degrees(math::atan2(offset->z, range));
        const bool linedUp = std::abs(toRight) < kWidestAim && elevation > -kSteepestDive;
        const bool overshot =
            std::abs(toRight) > 180 - 2 * kWidestAim && range < kRunUp * glm::length(aircraft.velocity);
        roll = overshot ? 0 : std::clamp(4 * toRight, -kSteepestBank, kSteepestBank);
        pitch = linedUp ? elevation : pitch;
        controls.heading = linedUp ? stickFor(toRight, row.yawRate) : 0;
    }
    pitch = std::min(pitch, std::clamp(2 * (pace - kClimbPace), -0.25, 1.0) * kSteepestClimb + std::max(attack, 0.0));
    double pull = 0;
    if (const Orientation& axes = aircraft.orientation; panel.model == FlightModel::Aerodynamic && axes.up.z > 0.3) {
        // A level turn is a steady pull, at g sin(roll) tan(roll) / speed.
        pull = math::degrees(kStandardGravity * axes.right.z * axes.right.z / axes.up.z /
                             (std::max(panel.knots, 1.0) * kKnot));
    }
    controls.pitch = -stickFor(pitch - panel.attitude.pitch + pull / kGain, row.pitchRate);
    controls.bank = -stickFor(wrapped(roll - panel.attitude.roll), row.rollRate);
    return controls;
}

} // namespace trichord
