#pragma once

#include "core/sim/world.h"
#include "editor/api/input.h"
#include "editor/plugins/play/bindings.h"

#include <optional>

class QEvent;

namespace trichord {

/// Turns the viewport's mouse and keyboard into a ship's controls.
class Pilot {
public:
    Pilot(QWidget& viewport, const FlightBindings& bindings, const World& world, ActorId ship)
        : m_viewport(viewport), m_bindings(bindings), m_world(world), m_ship(ship) {}
    ~Pilot() { freeMouse(); }
    Pilot(const Pilot&) = delete;
    Pilot& operator=(const Pilot&) = delete;

    /// True if it used the event.
    bool handle(QEvent& event);

    /// Also takes up the launcher and mode that the ship has now.
    void takeMouse();
    void freeMouse();
    [[nodiscard]] bool hasMouse() const { return m_pointer.has_value(); }

    [[nodiscard]] Controls controls() const;
    /// The mouse works like a sprung stick, which this lets back toward its centre.
    void relax(double seconds);

private:
    bool handleKey(const QKeyEvent& event);
    void press(FlightInput input);
    [[nodiscard]] double held(FlightCommand command) const;
    [[nodiscard]] double axis(FlightCommand positive, FlightCommand negative) const {
        return held(positive) - held(negative);
    }

    QWidget& m_viewport;
    const FlightBindings& m_bindings;
    const World& m_world;
    ActorId m_ship;

    QSet<FlightInput> m_held;
    std::optional<PointerLock> m_pointer;
    /// False until the first movement, which only shows where the pointer really is.
    bool m_tracking = false;
    /// 1 is full deflection.
    Vec2 m_stick{0};
    int m_wheel = 0;
    /// The launcher and mode.
    Controls m_chosen;
};

} // namespace trichord
