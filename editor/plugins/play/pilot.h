#pragma once

#include "core/sim/actor.h"
#include "editor/api/input.h"

#include <optional>

class QEvent;

namespace trichord {

/// Turns the viewport's mouse and keyboard into a ship's controls.
class Pilot {
public:
    explicit Pilot(QWidget& viewport) : m_viewport(viewport) {}
    ~Pilot() { freeMouse(); }
    Pilot(const Pilot&) = delete;
    Pilot& operator=(const Pilot&) = delete;

    /// True if it used the event.
    bool handle(QEvent& event);

    void takeMouse(QPointF position);
    void freeMouse();
    [[nodiscard]] bool hasMouse() const { return m_pointer.has_value(); }

    [[nodiscard]] Controls controls() const;
    /// The mouse works like a sprung stick, which this lets back toward its centre.
    void relax(double seconds);

private:
    bool handleKey(const QKeyEvent& event);

    QWidget& m_viewport;
    HeldKeys m_keys;
    Qt::MouseButtons m_buttons;
    std::optional<PointerLock> m_pointer;
    /// False until the first movement, which only shows where the pointer really is.
    bool m_tracking = false;
    /// 1 is full deflection.
    Vec2 m_stick{0};
    int m_weapon = 0;
};

} // namespace trichord
