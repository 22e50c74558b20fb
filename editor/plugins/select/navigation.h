#pragma once

#include "editor/api/editor_context.h"
#include "editor/api/input.h"

#include <optional>

class QMouseEvent;
class QWheelEvent;

namespace trichord {

/// Unreal's camera controls.
class Navigation {
public:
    explicit Navigation(EditorContext& context) : m_context(context) {}

    /// True if it used the event.
    bool handle(QEvent& event);
    /// Ends any drag.
    void release();

    /// The left button went down and up in one place.
    Signal<const QMouseEvent&> clicked;

private:
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void roll(const QWheelEvent& event);
    void fly(double seconds);
    [[nodiscard]] Vec3 orbitPivot() const;

    EditorContext& m_context;
    HeldKeys m_keys;
    /// In level units a second.
    double m_speed = 500;

    Qt::MouseButtons m_buttons;
    QPointF m_pressedAt;
    /// Present when the drag began with Alt.
    std::optional<Vec3> m_pivot;
    /// Present once a press has become a drag.
    std::optional<PointerLock> m_pointer;
    bool m_mayBeClick = false;
    Registration m_flight;
};

} // namespace trichord
