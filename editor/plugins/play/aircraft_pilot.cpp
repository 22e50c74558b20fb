#include "editor/plugins/play/aircraft_pilot.h"

#include "core/sim/aircraft/instruments.h"
#include "editor/plugins/play/launcher_choice.h"

#include <QKeyEvent>

namespace trichord {
namespace {

constexpr double kFullThrust = 100;

quint32 identityOf(const QKeyEvent& key) {
    return key.nativeScanCode() != 0 ? key.nativeScanCode() : static_cast<quint32>(key.key());
}

} // namespace

QString AircraftPilot::press(AircraftCommand command, const QKeyEvent& key) {
    const Actor* aircraft = m_world.find(m_aircraft);
    if (aircraft == nullptr) {
        return {};
    }
    takeOver();
    m_held[identityOf(key)] = command;
    return moveLever(command, *aircraft);
}

bool AircraftPilot::release(const QKeyEvent& key) {
    return !key.isAutoRepeat() && m_held.erase(identityOf(key)) > 0;
}

void AircraftPilot::takeOver() {
    m_levers = levers();
}

QString AircraftPilot::moveLever(AircraftCommand command, const Actor& aircraft) {
    using enum AircraftCommand;
    Controls& moved = *m_levers;
    const auto addThrust = [&](double amount) {
        moved.thrust = std::clamp(moved.thrust + amount, 0.0, kFullThrust);
        return QString();
    };
    switch (command) {
    case ThrustUp:
        return addThrust(1);
    case ThrustDown:
        return addThrust(-1);
    case ThrustUpTen:
        return addThrust(10);
    case ThrustDownTen:
        return addThrust(-10);
    case ThrustOff:
        return addThrust(-kFullThrust);
    case Gear:
        moved.gearUp = moved.gearUp > 0 ? 0 : 1;
        return moved.gearUp == 0 ? "Gear: down" : aircraft.aircraft.onGround ? "Gear: up after take-off" : "Gear: up";
    case SwitchModel: {
        const double now = moved.flightModel != 0 ? moved.flightModel : controlFor(aircraft.aircraft.model);
        const bool wasArcade = now == controlFor(FlightModel::Arcade);
        moved.flightModel = controlFor(wasArcade ? FlightModel::Aerodynamic : FlightModel::Arcade);
        return wasArcade ? "Flight model: aerodynamic" : "Flight model: arcade";
    }
    case NextLauncher:
        cycleLauncher(moved, aircraft, 1);
        return {};
    case NextMode:
        cycleMode(moved, aircraft, m_world.tables());
        return {};
    default:
        return {};
    }
}

Controls AircraftPilot::levers() const {
    const Actor* aircraft = m_world.find(m_aircraft);
    return m_levers.value_or(aircraft != nullptr ? aircraft->ship.controls.released() : Controls());
}

double AircraftPilot::held(AircraftCommand command) const {
    return std::ranges::any_of(m_held, [&](const auto& key) { return key.second == command; }) ? 1 : 0;
}

Controls AircraftPilot::controls() const {
    using enum AircraftCommand;
    Controls controls = levers();
    const Actor* aircraft = m_world.find(m_aircraft);
    // While a guided shot flies, the stick steers it and not the aircraft.
    if (aircraft != nullptr && m_world.find(aircraft->arms.guided) != nullptr) {
        controls.guidePitch = held(PitchDown) - held(PitchUp);
        controls.guideHeading = held(RollRight) - held(RollLeft);
    } else {
        controls.pitch = held(PitchDown) - held(PitchUp);
        controls.bank = held(RollLeft) - held(RollRight);
    }
    controls.heading = held(RudderRight) - held(RudderLeft);
    controls.brake = held(Brakes);
    controls.fire = held(Fire);
    controls.fireSecondary = held(FireSecondary);
    controls.ability = held(Ability);
    controls.chaff = held(Chaff);
    return controls;
}

} // namespace trichord
