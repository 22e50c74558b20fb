#include "editor/api/outdoor_switches.h"
#include "editor/plugins/play/restart_offer.h"
#include "editor/plugins/play/session.h"

#include <QKeyEvent>

// Who gets each of the viewport's events during play.
namespace trichord {
namespace {

constexpr std::array<std::pair<AircraftCommand, OutdoorSwitch>, 9> kSwitchCommands{{
    {AircraftCommand::Textures, OutdoorSwitch::Textures},
    {AircraftCommand::BackFaces, OutdoorSwitch::BackFaceCulling},
    {AircraftCommand::BoundingSquare, OutdoorSwitch::BoundingSquare},
    {AircraftCommand::Fog, OutdoorSwitch::NextFog},
    {AircraftCommand::DenserFog, OutdoorSwitch::DenserFog},
    {AircraftCommand::ThinnerFog, OutdoorSwitch::ThinnerFog},
    {AircraftCommand::DayTime, OutdoorSwitch::DayRuns},
    {AircraftCommand::Flare, OutdoorSwitch::Flare},
    {AircraftCommand::Life, OutdoorSwitch::Life},
}};

const QKeyEvent* keyIn(const QEvent& event) {
    const QEvent::Type type = event.type();
    const bool isKey = type == QEvent::KeyPress || type == QEvent::KeyRelease || type == QEvent::ShortcutOverride;
    return isKey ? static_cast<const QKeyEvent*>(&event) : nullptr;
}

/// 0 if it is no press.
FlightInput inputPressedIn(const QEvent& event) {
    if (event.type() == QEvent::MouseButtonPress) {
        return inputOfButton(static_cast<const QMouseEvent&>(event).button());
    }
    const QKeyEvent* key = event.type() == QEvent::KeyPress ? keyIn(event) : nullptr;
    return key != nullptr && !key->isAutoRepeat() ? keyByPosition(*key) : 0;
}

} // namespace

bool PlaySession::handle(QEvent& event) {
    if (m_debugger.seat() == Seat::Free) {
        // The viewport moves the editor's camera, and the editor keeps its keys.
        return handleShipCamera(event);
    }
    if (answerOffer(event)) {
        return true;
    }
    const QKeyEvent* key = keyIn(event);
    if (key != nullptr && !m_pilot && handleAircraftKey(*key)) {
        return true;
    }
    if (((!m_pilot || !m_pilot->hasMouse()) && m_camera.handleMouse(event)) || handleShipCamera(event)) {
        return true;
    }
    if (m_pilot) {
        return handleAsPilot(event);
    }
    if (m_aircraftPilot) {
        if (event.type() == QEvent::FocusOut) {
            m_aircraftPilot->releaseAll();
        }
        // A letter in the wrong case must not reach the editor's shortcuts.
        return key != nullptr && casedInputOf(*key) != 0 && key->key() >= Qt::Key_Space && key->key() < Qt::Key_Escape;
    }
    if (event.type() == QEvent::MouseButtonPress || event.type() == QEvent::Wheel) {
        m_debugger.setSeat(Seat::Free);
    }
    return false;
}

bool PlaySession::answerOffer(QEvent& event) {
    const QKeyEvent* key = keyIn(event);
    const bool isEnter = key != nullptr && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter);
    const bool isClick = inputPressedIn(event) == inputOfButton(Qt::LeftButton);
    if ((!isEnter && !isClick) || ending() == nullptr) {
        return false;
    }
    const RestartOffer offer(*m_context.view.widget, *ending());
    const QPoint at = isClick ? static_cast<QMouseEvent&>(event).position().toPoint() : QPoint();
    if (isClick && offer.stopButton().contains(at)) {
        m_debugger.stop();
        return true;
    }
    const bool restarts = isClick ? offer.restartButton().contains(at) : event.type() == QEvent::KeyPress;
    if (restarts) {
        m_debugger.restart();
    }
    return restarts || isEnter;
}

bool PlaySession::handleAircraftKey(const QKeyEvent& key) {
    if (key.type() == QEvent::KeyRelease) {
        const bool wasHeld = m_aircraftPilot && m_aircraftPilot->release(key);
        if (wasHeld && !m_debugger.paused()) {
            giveControls();
        }
        return wasHeld;
    }
    const std::optional<AircraftCommand> command = m_aircraftBindings.commandFor(key);
    if (!command || !(fliesAircraft(*command) ? m_aircraftPilot.has_value() : m_hasAircraft || worksCamera(*command))) {
        return false;
    }
    if (key.type() == QEvent::ShortcutOverride || (key.isAutoRepeat() && !repeatsWhileHeld(*command))) {
        return true;
    }
    if (!fliesAircraft(*command)) {
        run(*command);
        return true;
    }
    tell(m_aircraftPilot->press(*command, key));
    if (!m_debugger.paused()) {
        // At once, so that a tap between two frames still fires.
        giveControls();
    }
    return true;
}

void PlaySession::run(AircraftCommand command) {
    using enum AircraftCommand;
    switch (command) {
    case CockpitView:
        return chooseView(CameraView::Cockpit);
    case ChaseOrOrbitView:
        return chooseView(m_camera.rig.view() == CameraView::Chase ? CameraView::Orbit : CameraView::Chase);
    case FreeView:
        return chooseView(CameraView::Free);
    case TrackingView:
        return chooseView(CameraView::Tracking);
    case TopView:
        return chooseView(CameraView::Top);
    case WideAngle:
        return toggleWideAngle();
    case ZoomIn:
    case ZoomOut:
        m_camera.rig.zoom(command == ZoomIn ? 1 : -1);
        return m_camera.follow();
    case WatchNext:
    case WatchPrevious:
        return watchAnother(command == WatchNext);
    case KeyGuide:
        m_guide = m_guide == GuideLength::Short  ? GuideLength::Full
                  : m_guide == GuideLength::Full ? GuideLength::Hidden
                                                 : GuideLength::Short;
        return tell(m_guide == GuideLength::Hidden ? m_aircraftBindings.describe({KeyGuide}) + " shows the keys again"
                                                   : QString());
    case Pause:
        return m_debugger.setPaused(!m_debugger.paused());
    case Restart:
        return m_debugger.restart();
    case Stop:
        return m_debugger.stop();
    default:
        for (const auto& [each, which] : kSwitchCommands) {
            if (each == command) {
                tell(flipOutdoorSwitch(m_context, which));
            }
        }
    }
}

bool PlaySession::handleShipCamera(const QEvent& event) {
    const FlightInput input = inputPressedIn(event);
    const std::optional<FlightCommand> bound = m_bindings.commandOf(input);
    if (!bound) {
        return false;
    }
    const FlightCommand command = *bound;
    const bool isFree = m_debugger.seat() == Seat::Free;
    const CameraView view = m_camera.rig.view();
    if (command == FlightCommand::View && isFree && input > 0) {
        leaveEditorCamera();
    } else if (command == FlightCommand::View && !isFree) {
        chooseView(view == CameraView::Chase ? CameraView::Cockpit : CameraView::Chase);
    } else if (command == FlightCommand::NextCamera && m_pilot) {
        chooseView(kCameraViews[(static_cast<std::size_t>(view) + 1) % kCameraViews.size()].view);
    } else if (command == FlightCommand::WideAngle && m_pilot) {
        toggleWideAngle();
    } else if (command == FlightCommand::WatchNext && m_pilot) {
        watchAnother(true);
    } else {
        return false;
    }
    return true;
}

bool PlaySession::handleAsPilot(QEvent& event) {
    const bool used = m_pilot->handle(event);
    if (m_pilot->hasMouse() && m_debugger.paused()) {
        m_debugger.setPaused(false);
    }
    if (!m_debugger.paused() && event.type() != QEvent::MouseMove) {
        // At once, so that a tap between two frames still fires.
        giveControls();
    }
    m_context.view.redraw();
    return used;
}

} // namespace trichord
