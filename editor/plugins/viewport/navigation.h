#pragma once

#include "editor/api/editor_context.h"
#include "editor/api/input.h"

#include <optional>

class QMouseEvent;
class QWheelEvent;

namespace trichord {

/// One pane's camera controls, in either keymap. It gives the left button's clicks and drags to the mode.
class Navigation {
public:
    Navigation(EditorContext& context, Pane& pane) : m_context(context), m_pane(pane) {}

    /// True if it used the event.
    bool handle(QEvent& event);
    /// Ends any drag.
    void release();

    /// The right button went down and up in one place.
    Signal<const QMouseEvent&> menuWanted;

private:
    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void lift(const QMouseEvent& event);
    bool key(const QKeyEvent& event);
    /// True if the mode took it.
    bool offerDrag(const QMouseEvent& event);
    void moveCamera(const Vec2& pixels);
    [[nodiscard]] bool likeTrenchBroom() const { return m_context.editing.options().keymap == Keymap::TrenchBroom; }
    [[nodiscard]] bool fliesBy(const QKeyEvent& event) const;
    [[nodiscard]] Vec3 thrust() const;
    void roll(const QWheelEvent& event);
    void fly(double seconds);
    [[nodiscard]] Vec3 orbitPivot() const;

    EditorContext& m_context;
    Pane& m_pane;
    HeldKeys m_keys;
    /// In level units a second.
    double m_speed = 500;

    Qt::MouseButtons m_buttons;
    QPointF m_pressedAt;
    Qt::KeyboardModifiers m_pressedWith;
    /// Present when the drag began with Alt.
    std::optional<Vec3> m_pivot;
    /// Present once a press has become a drag.
    std::optional<PointerLock> m_pointer;
    bool m_mayBeClick = false;
    /// The mode's drag began in this pane, and the button is still down.
    bool m_lent = false;
    Registration m_flight;
};

} // namespace trichord
