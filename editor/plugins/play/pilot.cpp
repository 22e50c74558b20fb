#include "editor/plugins/play/pilot.h"

#include "editor/plugins/play/launcher_choice.h"

#include <QMouseEvent>
#include <QWidget>

#include <cmath>

namespace trichord {
namespace {

constexpr double kPixelsForFullTurn = 70;
constexpr double kSpringSeconds = 0.08;
/// A flick faster than the ship can turn is remembered only up to this many times full deflection.
constexpr double kLongestFlick = 6;

/// In thousandths, so that a stick at rest records nothing and a saved flight is readable.
double deflectionOf(double amount) {
    return std::round(std::clamp(amount, -1.0, 1.0) * 1000) / 1000 + 0.0;
}

} // namespace

bool Pilot::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        hasMouse() ? press(inputOfButton(static_cast<QMouseEvent&>(event).button())) : takeMouse();
        return true;
    case QEvent::MouseButtonRelease:
        m_held.remove(inputOfButton(static_cast<QMouseEvent&>(event).button()));
        return true;
    case QEvent::MouseMove:
        if (m_pointer) {
            const Vec2 moved = m_pointer->movement(static_cast<QMouseEvent&>(event).position()) *
                               Vec2(1, m_bindings.invertPitch ? -1 : 1) * m_bindings.sensitivity;
            if (std::exchange(m_tracking, true)) {
                m_stick = glm::clamp(m_stick + moved / kPixelsForFullTurn, -kLongestFlick, kLongestFlick);
            }
        }
        return true;
    case QEvent::Wheel:
        m_wheel += static_cast<QWheelEvent&>(event).angleDelta().y();
        if (const Actor* ship = m_world.find(m_ship)) {
            cycleLauncher(m_chosen, *ship, -m_wheel / QWheelEvent::DefaultDeltasPerStep);
        }
        m_wheel %= QWheelEvent::DefaultDeltasPerStep;
        return true;
    case QEvent::ShortcutOverride: {
        // A flight key is not a shortcut, even while Ctrl is held to fly.
        const auto& key = static_cast<QKeyEvent&>(event);
        const bool isChord = key.modifiers().testFlag(Qt::AltModifier) ||
                             (key.modifiers().testFlag(Qt::ControlModifier) && !m_bindings.commandOf(Qt::Key_Control));
        return !isChord && m_bindings.commandOf(keyByPosition(key));
    }
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return handleKey(static_cast<QKeyEvent&>(event));
    case QEvent::FocusOut:
        freeMouse();
        m_held.clear();
        return false;
    default:
        return false;
    }
}

bool Pilot::handleKey(const QKeyEvent& event) {
    // Shift, which is the afterburner, turns Tab into this.
    const int key = event.key() == Qt::Key_Backtab ? Qt::Key_Tab : keyByPosition(event);
    if (event.isAutoRepeat()) {
        return true;
    }
    if (event.type() == QEvent::KeyRelease) {
        m_held.remove(key);
    } else if (key == Qt::Key_F1 && event.modifiers().testFlag(Qt::ShiftModifier)) {
        freeMouse();
    } else if (key >= Qt::Key_1 && key <= Qt::Key_9 && !m_bindings.commandOf(key)) {
        if (const Actor* ship = m_world.find(m_ship)) {
            chooseLauncher(m_chosen, *ship, key - Qt::Key_1);
        }
    } else {
        press(key);
    }
    return true;
}

void Pilot::press(FlightInput input) {
    m_held.insert(input);
    const Actor* ship = m_world.find(m_ship);
    const std::optional<FlightCommand> command = m_bindings.commandOf(input);
    if (command == FlightCommand::FreeMouse) {
        hasMouse() ? freeMouse() : takeMouse();
    } else if (ship != nullptr &&
               (command == FlightCommand::NextLauncher || command == FlightCommand::PreviousLauncher)) {
        cycleLauncher(m_chosen, *ship, command == FlightCommand::NextLauncher ? 1 : -1);
    } else if (ship != nullptr && command == FlightCommand::NextMode) {
        cycleMode(m_chosen, *ship, m_world.tables());
    }
}

void Pilot::takeMouse() {
    if (const Actor* ship = m_world.find(m_ship)) {
        m_chosen = ship->ship.controls.released();
    }
    m_viewport.setFocus();
    m_tracking = false;
    m_pointer.reset();
    m_pointer.emplace(m_viewport, m_viewport.mapFromGlobal(QCursor::pos()));
    m_viewport.grabMouse(Qt::BlankCursor);
}

void Pilot::freeMouse() {
    if (hasMouse()) {
        m_viewport.releaseMouse();
        m_pointer.reset();
    }
    m_held.removeIf([](FlightInput input) { return input < 0; });
    m_stick = Vec2(0);
}

double Pilot::held(FlightCommand command) const {
    const auto isHeld = [this](FlightInput input) { return input != 0 && m_held.contains(input); };
    return std::ranges::any_of(m_bindings.inputsOf(command), isHeld) ? 1 : 0;
}

Controls Pilot::controls() const {
    using enum FlightCommand;
    // While a guided shot flies, the mouse steers it and not the ship.
    const Actor* ship = m_world.find(m_ship);
    const bool guiding = ship != nullptr && m_world.find(ship->arms.guided) != nullptr;
    const Vec2 shipStick = guiding ? Vec2(0) : m_stick;
    const Vec2 shotStick = guiding ? m_stick : Vec2(0);
    return {.forward = axis(Forward, Back),
            .side = axis(Right, Left),
            .vertical = axis(Up, Down),
            .pitch = deflectionOf(shipStick.y + axis(NoseDown, NoseUp)),
            .heading = deflectionOf(shipStick.x + axis(TurnRight, TurnLeft)),
            .bank = axis(RollLeft, RollRight),
            .afterburner = held(Afterburner),
            .fire = held(Fire),
            .fireSecondary = held(FireSecondary),
            .weapon = m_chosen.weapon,
            .mode = m_chosen.mode,
            .ability = held(Ability),
            .chaff = held(Chaff),
            .guidePitch = deflectionOf(shotStick.y + axis(GuideDown, GuideUp)),
            .guideHeading = deflectionOf(shotStick.x + axis(GuideRight, GuideLeft)),
            .autoLevel = 1};
}

void Pilot::relax(double seconds) {
    // The turn applied is at most full deflection, so the total turn follows the total movement.
    m_stick -= glm::clamp(m_stick, -1.0, 1.0) * (1 - std::exp(-seconds / kSpringSeconds));
}

} // namespace trichord
