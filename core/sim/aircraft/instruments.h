#pragma once

#include "core/sim/world.h"

// What can be read of an aircraft. `Actor::isAircraft` must hold for each actor given.
namespace trichord {

/// In degrees.
struct Attitude {
    /// 0 faces +x and 90 faces +y.
    double yaw = 0;
    /// From -90 to 90. Positive is nose up.
    double pitch = 0;
    /// From -180 to 180. Positive is right wing down.
    double roll = 0;
};
[[nodiscard]] Attitude attitudeOf(const Orientation& orientation);
[[nodiscard]] Orientation orientationOf(const Attitude& attitude);

struct FlightInstruments {
    double knots = 0;
    /// The control, and what the engine gives. Both run from 0 to 100.
    double thrust = 0;
    double engine = 0;
    /// Of the wheels, in feet above z = 0.
    double altitude = 0;
    /// The same above what is below it, if anything is.
    std::optional<double> height;
    /// Feet a second.
    double climb = 0;
    Attitude attitude;
    /// Degrees.
    double angleOfAttack = 0;
    FlightModel model = FlightModel::Arcade;
    bool gearDown = true;
    bool onGround = false;
    bool stalled = false;
    /// For marks on the dial, in knots: the least for level flight and the most, in this model, and the most to land
    /// at.
    double slowestKnots = 0;
    double topKnots = 0;
    double landingKnots = 0;
};
[[nodiscard]] FlightInstruments instrumentsOf(const World& world, const Actor& aircraft);

/// The corners, anticlockwise from above, of the level square under the aircraft that meets the ground. It turns with
/// the heading. `pose` may be one between two steps.
[[nodiscard]] std::array<Vec3, 4> boundingSquareOf(const Rules& rules, const Actor& aircraft, const Pose& pose);

/// The value of `Controls::flightModel` that chooses this model.
[[nodiscard]] constexpr double controlFor(FlightModel model) {
    return model == FlightModel::Arcade ? 1 : 2;
}

} // namespace trichord
