#pragma once

#include "core/model/aircraft_row.h"

#include <optional>

// What follows from an aircraft's coefficients, with the gear up. Speeds are in feet a second.
namespace trichord {

/// Feet a second in a knot.
inline constexpr double kKnot = 1852 / 0.3048 / 3600;
/// Standard gravity in ft/s², and the standard atmosphere's density at sea level in slugs/ft³.
inline constexpr double kStandardGravity = 32.174;
inline constexpr double kAirDensity = 0.0023769;

/// The k in: drag coefficient = zero_lift_drag + k × lift coefficient².
[[nodiscard]] double inducedDragFactorOf(const AircraftRow& row);
/// The angle of attack, in degrees, at which the wing gives `max_lift`.
[[nodiscard]] double stallAngleOf(const AircraftRow& row);
[[nodiscard]] double stallSpeedOf(const AircraftRow& row);
/// In level flight. Nothing if full thrust cannot hold its height.
[[nodiscard]] std::optional<double> topSpeedOf(const AircraftRow& row);
/// The most distance for each foot of height, with no thrust, and the speed that gives it.
[[nodiscard]] double glideRatioOf(const AircraftRow& row);
[[nodiscard]] double glideSpeedOf(const AircraftRow& row);
/// A comfortable speed in either model, in whole knots.
[[nodiscard]] double cruiseKnotsOf(const AircraftRow& row);
/// The share of full thrust that holds this speed in level flight, in its row's model. At most 1.
[[nodiscard]] double cruiseThrustOf(const AircraftRow& row, double speed);
/// Of the sphere that shots hit and that a model is fitted to, in feet.
[[nodiscard]] double hullRadiusOf(const AircraftRow& row);

} // namespace trichord
