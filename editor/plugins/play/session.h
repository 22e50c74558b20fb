#pragma once

#include "editor/api/debugger.h"
#include "editor/plugins/play/pilot.h"

namespace trichord {

/// The user's seat in the run that the viewport shows: its camera, and its mouse and keys.
class PlaySession {
public:
    PlaySession(EditorContext& context, const FlightBindings& bindings);
    /// Gives the editor its camera back, unless the user had it all along.
    ~PlaySession();
    PlaySession(const PlaySession&) = delete;
    PlaySession& operator=(const PlaySession&) = delete;

    bool handle(QEvent& event);

    [[nodiscard]] const Debugger& debugger() const { return m_debugger; }
    [[nodiscard]] const World& world() const { return m_debugger.replay()->world(); }
    [[nodiscard]] const FlightBindings& bindings() const { return m_bindings; }
    /// Null unless a ship is possessed.
    [[nodiscard]] const Pilot* pilot() const { return m_pilot ? &*m_pilot : nullptr; }
    /// The ship that the camera is inside, if any.
    [[nodiscard]] ActorId cockpit() const { return m_inCockpit ? m_debugger.ship() : ActorId(); }
    /// Where the nose that the camera follows points, on the first wall.
    [[nodiscard]] std::optional<Vec3> aimPoint() const;

private:
    bool handleAsPilot(QEvent& event);
    void followSeat();
    void followShip();
    void giveControls();

    /// The ship or, while its pilot steers one, its guided shot. Null with a free camera.
    [[nodiscard]] const Actor* followed() const;

    EditorContext& m_context;
    Debugger& m_debugger;
    const FlightBindings& m_bindings;
    std::optional<Pilot> m_pilot;
    std::optional<Seat> m_seat;
    ActorId m_ship;
    bool m_paused = true;

    std::optional<Camera> m_editorCamera;
    bool m_wantsCockpit = false;
    bool m_inCockpit = false;
    std::vector<Registration> m_connections;
};

} // namespace trichord
