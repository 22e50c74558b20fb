#include "editor/plugins/viewport/navigation.h"

#include "core/terrain/terrain.h"
#include "editor/api/ground.h"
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

/// Higher than this above terrain, the camera is faster in proportion.
double altitudeGain(const EditorContext& context) {
    constexpr double kLowFlight = 300;
    const std::shared_ptr<const Terrain>& terrain = context.workspace.terrain();
    const Vec3& eye = context.view.camera().position;
    return terrain ? std::clamp((eye.z - terrain->heightAt(eye)) / kLowFlight, 1.0, 100.0) : 1;
}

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
    case QEvent::MouseButtonRelease:
        lift(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::Wheel:
        roll(static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::ShortcutOverride:
        // While flying or dragging, keys are not shortcuts.
        return m_buttons != Qt::NoButton || fliesBy(static_cast<QKeyEvent&>(event));
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return key(static_cast<QKeyEvent&>(event));
    case QEvent::FocusOut:
        m_keys.clear();
        release();
        return false;
    default:
        return false;
    }
}

bool Navigation::fliesBy(const QKeyEvent& event) const {
    constexpr std::array kKeys{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_X};
    return likeTrenchBroom() && !m_pane.axis() && event.modifiers() == Qt::NoModifier &&
           std::ranges::count(kKeys, keyByPosition(event)) > 0;
}

bool Navigation::key(const QKeyEvent& event) {
    m_keys.update(event);
    const bool down = event.type() == QEvent::KeyPress;
    if (down && m_lent && event.key() == Qt::Key_Escape) {
        m_context.editing.drag.reset();
        m_context.view.redraw();
    } else if (down && fliesBy(event) && !m_flight) {
        m_flight = m_context.clock.subscribe([this](double seconds) { fly(seconds); });
    } else if (m_buttons == Qt::NoButton && thrust() == Vec3(0)) {
        m_flight.reset();
    }
    return m_buttons != Qt::NoButton || fliesBy(event);
}

void Navigation::release() {
    m_buttons = Qt::NoButton;
    m_mayBeClick = false;
    m_pointer.reset();
    if (!likeTrenchBroom() || thrust() == Vec3(0)) {
        m_flight.reset();
    }
    if (std::exchange(m_lent, false)) {
        m_context.editing.drag.reset();
        m_context.view.redraw();
    }
}

void Navigation::press(const QMouseEvent& event) {
    m_mayBeClick = event.buttons() == Qt::LeftButton || event.buttons() == Qt::RightButton;
    if (std::exchange(m_buttons, event.buttons()) == Qt::NoButton) {
        m_pressedAt = event.position();
        m_pressedWith = event.modifiers();
        if (!m_pane.axis()) {
            m_pivot = m_pressedWith.testFlag(Qt::AltModifier) ? std::optional(orbitPivot()) : std::nullopt;
            m_flight = m_context.clock.subscribe([this](double seconds) { fly(seconds); });
        }
    }
}

void Navigation::lift(const QMouseEvent& event) {
    m_buttons &= event.buttons();
    const bool clicked = std::exchange(m_mayBeClick, false);
    if (event.button() == Qt::LeftButton && m_lent && m_context.editing.drag) {
        std::exchange(m_context.editing.drag, nullptr)->finish();
        m_context.stateChanged();
    }
    if (m_buttons == Qt::NoButton) {
        release();
    }
    if (clicked && event.button() == Qt::RightButton) {
        menuWanted(event);
    } else if (const Mode* mode = m_context.mode(); clicked && mode != nullptr && mode->click) {
        mode->click({&m_pane, event.position(), event.modifiers()});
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
    const PointerRay ray{camera.position, camera.forward};
    const std::optional<ObjectHit> nearest = nearerOfGround(
        m_context.workspace, ray, hit ? std::optional(ObjectHit{.distance = hit->distance}) : std::nullopt);
    return ray.at(nearest ? nearest->distance : kPivotDistanceInVoid);
}

bool Navigation::offerDrag(const QMouseEvent& event) {
    const Mode* mode = m_context.mode();
    if (m_buttons == Qt::LeftButton && mode != nullptr && mode->drag) {
        m_context.editing.drag = mode->drag({&m_pane, m_pressedAt, m_pressedWith});
        m_lent = m_context.editing.drag != nullptr;
    }
    if (m_lent) {
        move(event);
    }
    return m_lent;
}

void Navigation::move(const QMouseEvent& event) {
    if (m_lent && m_context.editing.drag) {
        m_context.editing.drag->move({&m_pane, event.position(), event.modifiers()});
        m_context.view.redraw();
    }
    if (m_buttons == Qt::NoButton || m_lent) {
        return;
    }
    if (!m_pointer) {
        if (m_mayBeClick && (event.position() - m_pressedAt).manhattanLength() <= kClickSlack) {
            return;
        }
        if (std::exchange(m_mayBeClick, false) && offerDrag(event)) {
            return;
        }
        if (m_buttons == Qt::LeftButton && (m_pane.axis() || likeTrenchBroom())) {
            return;
        }
        m_pointer.emplace(*m_pane.widget, m_pressedAt);
    }
    moveCamera(m_pointer->movement(event.position()));
    m_pane.widget->update();
}

void Navigation::moveCamera(const Vec2& pixels) {
    const Vec2 turn = -pixels * kDegreesPerPixel;
    const Vec2 travel = pixels * (m_speed * altitudeGain(m_context) * kSecondsPerPixel);
    Camera camera = m_pane.camera;
    if (m_pane.axis()) {
        m_pane.camera.position += (camera.up * pixels.y - camera.right() * pixels.x) * m_pane.pixelAt(camera.position);
        return;
    }
    if (m_pivot && m_buttons == (likeTrenchBroom() ? Qt::RightButton : Qt::LeftButton)) {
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
    Camera& camera = m_pane.camera;
    if (m_pane.axis()) {
        // What is under the pointer stays there.
        const Vec3 before = m_pane.rayAt(event.position()).origin;
        camera.orthoHeight = std::clamp(camera.orthoHeight / std::pow(kSpeedPerNotch, notches), 8.0, 131072.0);
        camera.position += before - m_pane.rayAt(event.position()).origin;
    } else if (m_buttons != Qt::NoButton) {
        m_mayBeClick = false;
        m_speed = std::clamp(m_speed * std::pow(kSpeedPerNotch, notches), kSlowest, kFastest);
    } else {
        camera.position += camera.forward * (notches * m_speed * altitudeGain(m_context) * kSecondsPerNotch);
    }
    m_context.view.redraw();
}

Vec3 Navigation::thrust() const {
    const double rise = likeTrenchBroom() ? m_keys.axis(Qt::Key_Q, Qt::Key_X) : m_keys.axis(Qt::Key_E, Qt::Key_Q);
    return m_pane.camera.forward * m_keys.axis(Qt::Key_W, Qt::Key_S) +
           m_pane.camera.right() * m_keys.axis(Qt::Key_D, Qt::Key_A) + Vec3(0, 0, rise);
}

void Navigation::fly(double seconds) {
    if (const Vec3 direction = thrust(); direction != Vec3(0)) {
        m_mayBeClick = false;
        m_pane.camera.position +=
            direction * (seconds * m_speed * altitudeGain(m_context) * (m_keys.held(Qt::Key_Shift) ? kSprint : 1));
        m_context.view.redraw();
    }
}

} // namespace trichord
