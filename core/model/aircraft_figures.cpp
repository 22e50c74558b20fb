#include "core/model/aircraft_figures.h"

#include "core/base/math.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

double speedAtLift(const AircraftRow& row, double lift) {
    return std::sqrt(2 * row.weight / (kAirDensity * row.wingArea * lift));
}

double bestGlideLift(const AircraftRow& row) {
    return std::min(row.maxLift, std::sqrt(row.zeroLiftDrag / inducedDragFactorOf(row)));
}

} // namespace

double inducedDragFactorOf(const AircraftRow& row) {
    return row.wingArea / (math::kPi * row.spanEfficiency * row.span * row.span);
}

double stallAngleOf(const AircraftRow& row) {
    return (row.maxLift - row.liftAtZero) / row.liftSlope;
}

double stallSpeedOf(const AircraftRow& row) {
    return speedAtLift(row, row.maxLift);
}

std::optional<double> topSpeedOf(const AircraftRow& row) {
    if (row.maxThrust * glideRatioOf(row) < row.weight) {
        return std::nullopt;
    }
    // Thrust equals drag, which is a quadratic in the dynamic pressure.
    const double spare =
        row.maxThrust * row.maxThrust - 4 * row.zeroLiftDrag * inducedDragFactorOf(row) * row.weight * row.weight;
    return std::sqrt((row.maxThrust + std::sqrt(std::max(0.0, spare))) /
                     (kAirDensity * row.wingArea * row.zeroLiftDrag));
}

double glideRatioOf(const AircraftRow& row) {
    const double lift = bestGlideLift(row);
    return lift / (row.zeroLiftDrag + inducedDragFactorOf(row) * lift * lift);
}

double glideSpeedOf(const AircraftRow& row) {
    return speedAtLift(row, bestGlideLift(row));
}

double cruiseKnotsOf(const AircraftRow& row) {
    return std::round(2 * std::max(row.flyingSpeed, stallSpeedOf(row) / kKnot));
}

double cruiseThrustOf(const AircraftRow& row, double speed) {
    if (row.flightModel == FlightModel::Arcade) {
        return std::min(1.0, speed / (row.topSpeed * kKnot));
    }
    const double force = kAirDensity / 2 * speed * speed * row.wingArea;
    const double drag = force * row.zeroLiftDrag + inducedDragFactorOf(row) * row.weight * row.weight / force;
    return drag < row.maxThrust ? drag / row.maxThrust : 1;
}

double hullRadiusOf(const AircraftRow& row) {
    return std::max(row.span, row.length) / 2;
}

} // namespace trichord
