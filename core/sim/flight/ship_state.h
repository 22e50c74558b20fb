#pragma once

#include "core/sim/controls.h"

namespace trichord {

class StateHasher;

struct ShipState {
    static constexpr double kFullTank = 5;

    Controls controls;
    /// In angle units; already part of the orientation.
    double turnRoll = 0;
    /// Seconds of afterburner.
    double tank = kFullTank;
    double energy = 100;
    bool touchedWall = false;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
