#include "core/sim/flight/afterburner.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kAfterburnerThrust = 1.6;
constexpr double kRefillEnergyFloor = 5;
constexpr double kPunchFadesFrom = 4.5;
constexpr double kPunchEndsAt = 4;
constexpr double kPunchSlope = 1.6;

void refillTank(const Quirks& quirks, Actor& ship, double seconds) {
    ShipState& state = ship.ship;
    if (state.tank >= ShipState::kFullTank || state.energy <= kRefillEnergyFloor) {
        return;
    }
    const double offered = seconds * (state.afterburnerItem || ship.shipRow().afterburnerItem ? 2 : 1);
    const double taken = std::min(offered, ShipState::kFullTank - state.tank);
    state.tank += taken;
    state.energy -= quirks.has(quirks.refillOvercharge) ? offered : taken;
}

} // namespace

double afterburnerPunch(const Quirks& quirks, double tank) {
    // The clock counts nanoseconds, so this is as exact as a tank can be.
    if (quirks.has(quirks.punchGap) && std::abs(tank - kPunchFadesFrom) < 1e-10) {
        return 1;
    }
    return 1 + kPunchSlope * std::clamp(tank - kPunchEndsAt, 0.0, kPunchFadesFrom - kPunchEndsAt);
}

std::optional<double> runAfterburner(const Quirks& quirks, Actor& ship, double seconds) {
    ShipState& state = ship.ship;
    const bool locked = state.afterburnerLocked || ship.shipRow().afterburnerLocked;
    if (locked || state.controls.afterburner <= 0) {
        refillTank(quirks, ship, seconds);
        state.punchSpent = state.tank < ShipState::kFullTank;
        return std::nullopt;
    }
    if (state.tank <= 0) {
        return std::nullopt;
    }
    const bool punches = !state.punchSpent || quirks.tapsKeepPunch != QuirkSwitch::Off;
    const double punch = punches ? afterburnerPunch(quirks, state.tank) : 1;
    state.tank = std::max(0.0, state.tank - seconds);
    return std::min(state.controls.afterburner, 1.0) * kAfterburnerThrust * punch;
}

} // namespace trichord
