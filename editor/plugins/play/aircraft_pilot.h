#pragma once

#include "core/sim/world.h"
#include "editor/plugins/play/aircraft_bindings.h"

namespace trichord {

/// Turns keys into an aircraft's controls. The mouse is left to the cameras.
class AircraftPilot {
public:
    AircraftPilot(const World& world, ActorId aircraft) : m_world(world), m_aircraft(aircraft) {}

    /// Takes over too. Returns a few words on a lever that the instruments may not show, or nothing.
    QString press(AircraftCommand command, const QKeyEvent& key);
    /// False if the key was not held.
    bool release(const QKeyEvent& key);
    void releaseAll() { m_held.clear(); }

    /// Starts from the levers as the aircraft has them.
    void takeOver();
    /// Leaves the aircraft to its recording.
    void handBack() { m_levers.reset(); }
    [[nodiscard]] bool hasTakenOver() const { return m_levers.has_value(); }

    [[nodiscard]] Controls controls() const;

private:
    QString moveLever(AircraftCommand command, const Actor& aircraft);
    [[nodiscard]] Controls levers() const;
    [[nodiscard]] double held(AircraftCommand command) const;

    const World& m_world;
    ActorId m_aircraft;
    std::optional<Controls> m_levers;
    /// By the key itself, since Shift may change its meaning before it is let go.
    std::map<quint32, AircraftCommand> m_held;
};

} // namespace trichord
