#pragma once

#include "core/geometry/vec.h"
#include "core/model/flight_model.h"
#include "core/sim/clock.h"

namespace trichord {

class StateHasher;

/// What an aircraft keeps besides its `ShipState`. See instruments.h for the figures that a pilot reads.
struct AircraftState {
    FlightModel model = FlightModel::Arcade;
    bool gearDown = true;
    /// It stands or rolls on its wheels.
    bool onGround = false;
    bool stalled = false;
    /// The share of full thrust that the engine gives, which lags the control.
    double engine = 0;
    /// Of the ground that it last stood on.
    Vec3 groundNormal{0, 0, 1};
    /// When its wheels left the ground, while that is too recent to tell a take-off from a hop. Otherwise negative.
    Nanoseconds liftedAt = -1;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
