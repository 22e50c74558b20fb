#pragma once

#include "core/sim/scenario.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/play/pilot.h"

#include <deque>
#include <variant>

namespace trichord {

/// One run of the simulation in the viewport: a flight by hand, or a scenario. It follows edits to the tables and new
/// builds, and never changes the project.
class PlaySession {
public:
    PlaySession(EditorContext& context, std::variant<Play, ScenarioRun> run);
    /// Gives the editor its camera back.
    ~PlaySession();
    PlaySession(const PlaySession&) = delete;
    PlaySession& operator=(const PlaySession&) = delete;

    bool handle(QEvent& event);
    void advance(double seconds);
    void draw(Scene& scene) const;

    void setPaused(bool paused);
    [[nodiscard]] bool paused() const { return !m_ticking; }

    [[nodiscard]] const World& world() const { return *m_world; }
    [[nodiscard]] ActorId player() const { return m_player; }
    /// Null in a scenario, whose script flies the ship.
    [[nodiscard]] const Pilot* pilot() const { return m_pilot ? &*m_pilot : nullptr; }
    /// Where the ship's nose points, on the first wall.
    [[nodiscard]] std::optional<Vec3> aimPoint() const;
    /// The last few seconds' events that a pilot would care about, oldest first.
    [[nodiscard]] const std::deque<Event>& recentEvents() const { return m_recentEvents; }

private:
    void step();
    void reportEvents();
    void followTables();
    void followPlayer();
    [[nodiscard]] double stepFraction() const;
    [[nodiscard]] std::optional<Pose> playerPose() const;

    EditorContext& m_context;
    std::variant<Play, ScenarioRun> m_run;
    World* m_world;
    ActorId m_player;
    std::optional<Pilot> m_pilot;
    Nanoseconds m_time = 0;

    Camera m_editorCamera;
    bool m_wantsCockpit = false;
    bool m_inCockpit = false;

    /// The project's tables as the world last saw them.
    Tables m_tables;
    /// The row of the shot in each of the world's slots, kept because a shot is gone by the time that it has missed.
    std::map<std::uint32_t, std::string> m_shotRows;
    std::deque<Event> m_recentEvents;
    std::vector<Registration> m_connections;
    Registration m_ticking;
};

} // namespace trichord
