#include "core/sim/flight/turning.h"

#include "core/base/math.h"
#include "core/sim/flight/motion.h"

namespace trichord {
namespace {

// Descent 3's figures, in angle units and seconds.
constexpr double kQuarterTurn = 16384;
constexpr double kMistypedQuarterTurn = 16834;
constexpr double kPitchLimit = 0.75;
constexpr double kTurnRollLimit = 32000;
constexpr double kLevellingDelay = 1.5;
constexpr double kLevelEnoughPitch = 750;
constexpr double kLevelEnoughBank = 10;
constexpr double kIdleBankTorque = 100;
/// Our choice: beyond this, a control's torque could overflow.
constexpr double kWildestStick = 1000;

double within(double value, double limit) {
    return std::clamp(value, -limit, limit);
}

/// From 0 to 65536.
double angleUnitsOf(double sine, double cosine) {
    const double units = math::atan2(sine, cosine) / (2 * math::kPi) * kAngleUnitsPerTurn;
    return units < 0 ? units + kAngleUnitsPerTurn : units;
}

double offLevel(double angle) {
    return std::min(angle, kAngleUnitsPerTurn - angle);
}

double quarterTurn(const Quirks& quirks) {
    return quirks.has(quirks.levellingTypo) ? kMistypedQuarterTurn : kQuarterTurn;
}

} // namespace

double levellingWeight(const Quirks& quirks, double bank) {
    const double fromSideways = bank < 2 * kQuarterTurn ? quarterTurn(quirks) - std::min(bank, 28672.0)
                                                        : 3 * kQuarterTurn - std::max(bank, 36864.0);
    const double weight = 1.04 - std::abs(fromSideways) / kQuarterTurn;
    return weight * weight;
}

Vec3 levellingTorque(const Quirks& quirks, const Actor& ship, std::int64_t setting, bool banking) {
    if (setting == 0) {
        return Vec3(0);
    }
    const Orientation& axes = ship.orientation;
    const double pitch = angleUnitsOf(-axes.forward.z, glm::length(Vec2(axes.forward)));
    if (setting == 2 && ship.ship.idleFor > kLevellingDelay && offLevel(pitch) > kLevelEnoughPitch) {
        const double lowersNose = (axes.forward.z > 0) == (axes.up.z >= 0) ? 1 : -1;
        return {lowersNose * std::min(1.0, 1.05 - std::abs(axes.up.z)), 0, 0};
    }
    const double bank = angleUnitsOf(axes.right.z, axes.up.z);
    const double limit = setting == 2 ? 13750 : 11000;
    const double fromVertical = std::abs((pitch < 2 * kQuarterTurn ? quarterTurn(quirks) : 3 * kQuarterTurn) - pitch);
    const double tolerated = std::abs(ship.ship.turnRoll) >= 1 ? std::abs(ship.ship.turnRoll) : kLevelEnoughBank;
    if (banking || fromVertical <= limit || offLevel(bank) <= tolerated) {
        return Vec3(0);
    }
    const double torque = 2 * levellingWeight(quirks, bank) * (fromVertical - limit) / (kQuarterTurn - limit);
    return {0, 0, (bank < 2 * kQuarterTurn ? -torque : torque) / (ship.ship.unfiredFor < kLevellingDelay ? 4 : 1)};
}

void turnShip(const World& world, Actor& ship, bool outdoors, bool thrusting, double seconds) {
    const ShipRow& row = ship.shipRow();
    const Rules& rules = world.rules();
    ShipState& state = ship.ship;
    const Controls& controls = state.controls;
    const Vec3 limits = rules.quirks.unclampedTurns == QuirkSwitch::On ? Vec3(kWildestStick) : Vec3(kPitchLimit, 1, 1);
    const Vec3 stick = glm::clamp(Vec3{controls.pitch, controls.heading, controls.bank}, -limits, limits);
    const bool firing = controls.fire > 0 || controls.fireSecondary > 0;
    state.unfiredFor = firing ? 0 : state.unfiredFor + seconds;
    state.idleFor = firing || thrusting || stick != Vec3(0) ? 0 : state.idleFor + seconds;

    ship.orientation = ship.orientation.turned(0, 0, -state.turnRoll / kAngleUnitsPerTurn);
    Vec3 torque = stick * (row.fullRotthrust * row.turnScalar);
    if (row.levelling == Levelling::Always || (row.levelling == Levelling::ByHand && controls.autoLevel > 0)) {
        const std::int64_t setting = outdoors ? rules.levellingOutdoors : rules.levellingIndoors;
        torque +=
            levellingTorque(rules.quirks, ship, setting, std::abs(torque.z) >= kIdleBankTorque) * row.fullRotthrust;
    }
    rotate(world, ship, torque, {row.mass, row.rotdrag}, seconds);
    const double lean = within(-ship.spin.y * row.turnrollRatio, kTurnRollLimit);
    state.turnRoll += within(lean - state.turnRoll, row.maxTurnrollRate * seconds);
    ship.orientation = ship.orientation.turned(0, 0, state.turnRoll / kAngleUnitsPerTurn);
}

} // namespace trichord
