#pragma once

#include "core/model/flight_model.h"
#include "core/model/ship_row.h"

namespace trichord {

struct TableExtras;

/// In feet, pounds and knots. An aircraft is a ship with physics of its own, so whatever works on ships works on it.
/// Of a ship's fields, its table shows only those that do not concern flight.
struct AircraftRow : ShipRow {
    static constexpr std::string_view kTable = "aircraft";
    static const Schema& schema();
    static const TableExtras& extras();

    AircraftRow() { physics = ShipPhysics::Aircraft; }

    FlightModel flightModel = FlightModel::Arcade;
    double span = 38.8;
    double length = 34.5;
    double gearHeight = 5;

    double pitchRate = 40;
    double rollRate = 100;
    double yawRate = 12;
    double controlLag = 0.2;

    double topSpeed = 400;
    double speedLag = 12;
    double flyingSpeed = 100;
    double bankTurnRate = 25;
    double bankDrift = 0.08;
    double noseDropRate = 25;

    double weight = 11040;
    double wingArea = 237;
    double maxThrust = 4000;
    double engineLag = 1;
    double liftAtZero = 0.15;
    double liftSlope = 0.085;
    double maxLift = 1.4;
    double zeroLiftDrag = 0.021;
    double spanEfficiency = 0.8;
    double gearDrag = 0.02;
    double maxLoad = 7;

    double landingSpeed = 160;
    double landingSink = 35;
    double landingPitch = 15;
    double landingRoll = 10;
    double landingSlope = 3;
    double rollingFriction = 0.02;
    double brakeFriction = 0.5;
    double steeringRate = 30;
};

} // namespace trichord
