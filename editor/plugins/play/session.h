#pragma once

#include "editor/plugins/play/aircraft_pilot.h"
#include "editor/plugins/play/pilot.h"
#include "editor/plugins/play/play_camera.h"

namespace trichord {

enum class GuideLength : std::uint8_t { Short, Full, Hidden };

/// The user's seat in the run that the viewport shows: its camera, and its mouse and keys.
class PlaySession {
public:
    PlaySession(EditorContext& context, const FlightBindings& bindings, const AircraftBindings& aircraftBindings);
    /// Gives the editor its camera back, unless the user had it all along.
    ~PlaySession();
    PlaySession(const PlaySession&) = delete;
    PlaySession& operator=(const PlaySession&) = delete;

    /// It may stop play, which destroys the session.
    bool handle(QEvent& event);

    // Each of these takes the user from the editor's own camera, if need be.
    void chooseView(CameraView view);
    void toggleWideAngle();
    void watchAnother(bool forwards);

    [[nodiscard]] const Debugger& debugger() const { return m_debugger; }
    [[nodiscard]] const World& world() const { return m_debugger.replay()->world(); }
    [[nodiscard]] const PlayCamera& camera() const { return m_camera; }
    [[nodiscard]] const FlightBindings& bindings() const { return m_bindings; }
    [[nodiscard]] const AircraftBindings& aircraftBindings() const { return m_aircraftBindings; }
    /// Each is null unless its kind of craft is possessed.
    [[nodiscard]] const Pilot* pilot() const { return m_pilot ? &*m_pilot : nullptr; }
    [[nodiscard]] const AircraftPilot* aircraftPilot() const { return m_aircraftPilot ? &*m_aircraftPilot : nullptr; }
    /// Whether the run's ship is an aircraft, or was one until it ended.
    [[nodiscard]] bool hasAircraft() const { return m_hasAircraft; }

    [[nodiscard]] GuideLength guide() const { return m_guide; }
    /// What the last key did, for a moment.
    [[nodiscard]] const QString& notice() const { return m_notice; }
    /// What ended the ship that the camera is on, while a restart is on offer.
    [[nodiscard]] const Event* ending() const;

private:
    void followSeat();
    void followTime();
    void takeSeat();
    void leaveEditorCamera();
    void giveControls();
    void tell(const QString& notice);

    // In session_input.cpp.
    bool answerOffer(QEvent& event);
    bool handleAircraftKey(const QKeyEvent& key);
    bool handleShipCamera(const QEvent& event);
    bool handleAsPilot(QEvent& event);
    void run(AircraftCommand command);

    EditorContext& m_context;
    Debugger& m_debugger;
    const FlightBindings& m_bindings;
    const AircraftBindings& m_aircraftBindings;
    PlayCamera m_camera{m_context.view, m_debugger};
    std::optional<Pilot> m_pilot;
    std::optional<AircraftPilot> m_aircraftPilot;
    std::optional<Seat> m_seat;
    ActorId m_ship;
    bool m_hasAircraft = false;
    bool m_paused = true;
    Nanoseconds m_time = 0;

    std::optional<Camera> m_editorCamera;
    bool m_viewWasChosen = false;
    GuideLength m_guide = GuideLength::Short;
    QString m_notice;
    QTimer m_noticeTimer;
    std::vector<Registration> m_connections;
};

} // namespace trichord
