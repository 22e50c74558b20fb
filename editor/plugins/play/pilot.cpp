#include "editor/plugins/play/pilot.h"

#include <QMouseEvent>
#include <QWidget>

#include <cmath>

namespace trichord {
namespace {

constexpr double kPixelsForFullTurn = 70;
constexpr double kSpringSeconds = 0.08;
/// A flick faster than the ship can turn is remembered only up to this many times full deflection.
constexpr double kLongestFlick = 6;

} // namespace

bool Pilot::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick: {
        const auto& mouse = static_cast<QMouseEvent&>(event);
        if (hasMouse()) {
            m_buttons |= mouse.button();
        } else {
            takeMouse(mouse.position());
        }
        return true;
    }
    case QEvent::MouseButtonRelease:
        m_buttons &= static_cast<QMouseEvent&>(event).buttons();
        return true;
    case QEvent::MouseMove:
        if (m_pointer) {
            const Vec2 moved = m_pointer->movement(static_cast<QMouseEvent&>(event).position());
            if (std::exchange(m_tracking, true)) {
                m_stick = glm::clamp(m_stick + moved / kPixelsForFullTurn, -kLongestFlick, kLongestFlick);
            }
        }
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return handleKey(static_cast<QKeyEvent&>(event));
    case QEvent::FocusOut:
        freeMouse();
        m_keys.clear();
        return false;
    default:
        return false;
    }
}

bool Pilot::handleKey(const QKeyEvent& event) {
    m_keys.update(event);
    if (event.type() != QEvent::KeyPress || event.isAutoRepeat()) {
        return true;
    }
    if (event.key() == Qt::Key_Tab && !hasMouse()) {
        takeMouse(m_viewport.mapFromGlobal(QCursor::pos()));
    } else if (event.key() == Qt::Key_Tab || (event.key() == Qt::Key_F1 && m_keys.held(Qt::Key_Shift))) {
        freeMouse();
    } else if (event.key() >= Qt::Key_1 && event.key() <= Qt::Key_9) {
        m_weapon = event.key() - Qt::Key_1;
    }
    return true;
}

void Pilot::takeMouse(QPointF position) {
    m_viewport.setFocus();
    m_tracking = false;
    m_pointer.emplace(m_viewport, position);
    m_viewport.grabMouse(Qt::BlankCursor);
}

void Pilot::freeMouse() {
    if (hasMouse()) {
        m_viewport.releaseMouse();
        m_pointer.reset();
    }
    m_buttons = Qt::NoButton;
    m_stick = Vec2(0);
}

Controls Pilot::controls() const {
    const auto pressed = [](bool down) { return down ? 1.0 : 0.0; };
    return {.forward = m_keys.axis(Qt::Key_W, Qt::Key_S),
            .side = m_keys.axis(Qt::Key_D, Qt::Key_A),
            .vertical = m_keys.axis(Qt::Key_E, Qt::Key_Q),
            .pitch = std::clamp(m_stick.y + m_keys.axis(Qt::Key_Down, Qt::Key_Up), -1.0, 1.0),
            .heading = std::clamp(m_stick.x + m_keys.axis(Qt::Key_Right, Qt::Key_Left), -1.0, 1.0),
            .bank = m_keys.axis(Qt::Key_Z, Qt::Key_C),
            .afterburner = pressed(m_keys.held(Qt::Key_Shift)),
            .fire = pressed(m_buttons.testFlag(Qt::LeftButton) || m_keys.held(Qt::Key_Space)),
            .fireSecondary = pressed(m_buttons.testFlag(Qt::RightButton)),
            .weapon = static_cast<double>(m_weapon)};
}

void Pilot::relax(double seconds) {
    // The turn applied is at most full deflection, so the total turn follows the total movement.
    m_stick -= glm::clamp(m_stick, -1.0, 1.0) * (1 - std::exp(-seconds / kSpringSeconds));
}

} // namespace trichord
