#include "editor/plugins/select/navigation.h"

#include "editor/render/picking.h"

#include <QMouseEvent>

#include <cmath>

namespace trichord {
namespace {

constexpr double kDegreesPerPixel = 0.22;
constexpr double kClickSlack = 4;
/// Dragging and rolling move the camera as far as flying for this long would.
constexpr double kSecondsPerPixel = 0.003;
constexpr double kSecondsPerNotch = 0.13;
constexpr double kSpeedPerNotch = 1.25;
constexpr double kSlowest = 30;
constexpr double kFastest = 10000;
constexpr double kSprint = 3;
constexpr double kPivotDistanceInVoid = 256;

} // namespace

bool Navigation::handle(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseButtonRelease: {
        const auto& mouse = static_cast<QMouseEvent&>(event);
        m_buttons &= mouse.buttons();
        if (std::exchange(m_mayBeClick, false)) {
            clicked(mouse);
        }
        if (m_buttons == Qt::NoButton) {
            release();
        }
        return true;
    }
    case QEvent::Wheel:
        roll(static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::ShortcutOverride:
        // While flying, keys are not shortcuts.
        return m_buttons != Qt::NoButton;
    case QEvent::KeyPress:
    case QEvent::KeyRelease: {
        const auto& key = static_cast<QKeyEvent&>(event);
        m_keys.update(key);
        if (event.type() == QEvent::KeyPress && keyByPosition(key) == Qt::Key_F && key.modifiers() == Qt::NoModifier) {
            m_context.frameSelection();
            return true;
        }
        return m_buttons != Qt::NoButton;
    }
    case QEvent::FocusOut:
        release();
        m_keys.clear();
        return false;
    default:
        return false;
    }
}

void Navigation::release() {
    m_buttons = Qt::NoButton;
    m_mayBeClick = false;
    m_pointer.reset();
    m_flight.reset();
}

void Navigation::press(const QMouseEvent& event) {
    m_mayBeClick = event.buttons() == Qt::LeftButton;
    if (std::exchange(m_buttons, event.buttons()) == Qt::NoButton) {
        m_pressedAt = event.position();
        m_pivot = event.modifiers().testFlag(Qt::AltModifier) ? std::optional(orbitPivot()) : std::nullopt;
        m_flight = m_context.clock.subscribe([this](double seconds) { fly(seconds); });
    }
}

Vec3 Navigation::orbitPivot() const {
    const Camera& camera = m_context.view.camera();
    if (const Box bounds = m_context.workspace.selectionBounds();
        !bounds.empty() && camera.sees({bounds.centre(), bounds.centre()}, m_context.view.size())) {
        return bounds.centre();
    }
    const CompiledLevel* level = m_context.builds.compiled();
    const auto hit = level != nullptr ? firstSurface(*level, {camera.position, camera.forward}) : std::nullopt;
    return camera.position + camera.forward * (hit ? hit->distance : kPivotDistanceInVoid);
}

void Navigation::move(const QMouseEvent& event) {
    if (m_buttons == Qt::NoButton) {
        return;
    }
    if (!m_pointer) {
        if (m_mayBeClick && (event.position() - m_pressedAt).manhattanLength() <= kClickSlack) {
            return;
        }
        m_mayBeClick = false;
        m_pointer.emplace(*m_context.view.widget, m_pressedAt);
    }
    const Vec2 pixels = m_pointer->movement(event.position());
    const Vec2 turn = -pixels * kDegreesPerPixel;
    const Vec2 travel = pixels * (m_speed * kSecondsPerPixel);
    Camera camera = m_context.view.camera();
    if (m_buttons == Qt::LeftButton && m_pivot) {
        camera.orbit(*m_pivot, turn.x, turn.y);
    } else if (m_buttons == Qt::LeftButton) {
        camera.turn(turn.x, 0);
        camera.position -= Camera::at({}, camera.yaw(), 0).forward * travel.y;
    } else if (m_buttons == Qt::RightButton && m_pivot) {
        camera.position += camera.forward * (travel.x + travel.y);
    } else if (m_buttons == Qt::RightButton) {
        camera.turn(turn.x, turn.y);
    } else {
        const Vec3 up = m_buttons == Qt::MiddleButton ? camera.up : Vec3(0, 0, 1);
        camera.position += camera.right() * travel.x - up * travel.y;
    }
    m_context.view.setCamera(camera);
}

void Navigation::roll(const QWheelEvent& event) {
    const double notches = event.angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    if (m_buttons != Qt::NoButton) {
        m_speed = std::clamp(m_speed * std::pow(kSpeedPerNotch, notches), kSlowest, kFastest);
        return;
    }
    Camera camera = m_context.view.camera();
    camera.position += camera.forward * (notches * m_speed * kSecondsPerNotch);
    m_context.view.setCamera(camera);
}

void Navigation::fly(double seconds) {
    Camera camera = m_context.view.camera();
    const Vec3 direction = camera.forward * m_keys.axis(Qt::Key_W, Qt::Key_S) +
                           camera.right() * m_keys.axis(Qt::Key_D, Qt::Key_A) +
                           Vec3(0, 0, m_keys.axis(Qt::Key_E, Qt::Key_Q));
    if (direction != Vec3(0)) {
        m_mayBeClick = false;
        camera.position += direction * (seconds * m_speed * (m_keys.held(Qt::Key_Shift) ? kSprint : 1));
        m_context.view.setCamera(camera);
    }
}

} // namespace trichord
