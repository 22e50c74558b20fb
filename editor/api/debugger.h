#pragma once

#include "core/sim/replay/comparison.h"
#include "editor/api/editor_context.h"

#include <QTimer>

namespace trichord {

/// What to run. It is made again from the project after each edit.
struct RunSource {
    std::string title;
    /// Required.
    std::function<Result<Scenario>(const Project&)> make;
    /// Otherwise it runs in empty space.
    bool needsLevel = true;
    /// Play and Simulate go on until they are stopped.
    bool openEnded = false;
};

/// `tables` with each cell that differs between `before` and `after`. It lays edits over a scenario's own rows.
[[nodiscard]] Tables withCellEdits(Tables tables, const Tables& before, const Tables& after);

/// Where the user is: at a ship's controls, watching through a play camera, or with the editor's own camera.
enum class Seat : std::uint8_t { Possessed, Following, Free };

struct RunStart {
    double seconds = 0;
    bool paused = true;
    /// Otherwise the viewport stays with editing, and shows only the run's paths.
    bool shown = true;
    Seat seat = Seat::Following;
};

/// The one run that Play, the timeline, scenarios and sweeps share. It follows edits, and never changes the project.
class Debugger {
public:
    static constexpr double kSlowest = 1.0 / 16;
    static constexpr double kFastest = 4;

    explicit Debugger(EditorContext& context);
    ~Debugger();
    Debugger(const Debugger&) = delete;
    Debugger& operator=(const Debugger&) = delete;

    /// Replaces the run, as soon as the level has its faces. A failure goes to the log.
    void start(RunSource source, RunStart how = {});
    /// Begins the run again, in the same seat, without what was flown by hand. A failure goes to the log.
    void restart();
    /// Forgets the run.
    void close();
    /// Waiting for the level, or running ahead off the main thread.
    [[nodiscard]] bool busy() const { return m_waiting != nullptr || m_job.busy(); }
    [[nodiscard]] bool waiting() const { return m_waiting != nullptr; }

    /// The scenario that is being edited, or null. It stays while other runs come and go.
    [[nodiscard]] const RunSource* openScenario() const { return m_openScenario.get(); }
    /// Runs it, unless it is null. If it `revises` the one that is running, the two runs are compared.
    void setOpenScenario(std::shared_ptr<const RunSource> source, bool revises, RunStart how = {});
    /// For the same scenario under another title. Nothing runs again.
    void renameOpenScenario(std::shared_ptr<const RunSource> source);
    void runOpenScenario(RunStart how);
    [[nodiscard]] bool runsOpenScenario() const { return m_replay && m_source == m_openScenario; }

    /// Null if there is no run.
    [[nodiscard]] const Replay* replay() const { return m_replay ? &*m_replay : nullptr; }
    [[nodiscard]] std::string title() const { return m_source ? m_source->title : std::string(); }
    /// The run as a scenario on today's project, with whatever was flown by hand.
    [[nodiscard]] Result<Scenario> scenario() const;
    /// Whether `scenario()` would go just as the run did. An edit in mid-flight, or taking over from the bot, ends
    /// that.
    [[nodiscard]] bool isRepeatable() const { return !m_editedLive && !m_stale && m_takeovers.empty(); }
    /// The level to run a source in. Null if it is not built yet.
    [[nodiscard]] std::shared_ptr<const CollisionLevel> levelFor(const RunSource& source) const;

    /// Whether the viewport shows the run, in place of the level that is being edited.
    [[nodiscard]] bool shown() const { return m_shown; }
    void show(Seat seat);
    /// Returns to editing. The run stays, so that it can be studied or saved.
    void stop();

    [[nodiscard]] Seat seat() const { return m_seat; }
    /// The ship that is flown or followed.
    [[nodiscard]] ActorId ship() const { return m_ship; }
    /// Without a `ship`, the same one as before.
    void setSeat(Seat seat, ActorId ship = {});
    /// Flies `ship()` by hand from now, which drops what was to come.
    void setControls(const Controls& controls);

    [[nodiscard]] bool paused() const { return !m_ticking; }
    /// A scenario that has ended starts again.
    void setPaused(bool paused);
    [[nodiscard]] double speed() const { return m_speed; }
    void setSpeed(double speed);
    /// Each of these shows the run, paused.
    void seek(Nanoseconds time);
    void step(bool forwards);
    /// Also turns the free camera to where the event happened.
    void goTo(std::size_t event);

    /// Whether it goes on until it is stopped, as a scenario also does once it is flown by hand.
    [[nodiscard]] bool isOpenEnded() const { return m_replay && (m_source->openEnded || m_flown); }
    /// How far the timeline reaches.
    [[nodiscard]] Nanoseconds end() const;
    /// Nothing later has been recorded.
    [[nodiscard]] bool atHead() const { return m_replay && m_replay->time() >= m_replay->recordedUntil(); }
    /// Where to draw actors, from the previous step (0) to the latest (1).
    [[nodiscard]] double blend() const;

    /// The run before the last edit, and how this one differs. Both are null until there has been one.
    [[nodiscard]] const Replay* earlier() const { return m_earlier.get(); }
    [[nodiscard]] const Comparison* comparison() const { return m_comparison.get(); }
    /// While it is kept, further edits are compared with the same earlier run.
    bool keepsEarlier = false;
    void forgetEarlier();

    /// Another run has begun, or there is none any more.
    Signal<> started;
    /// The history was replaced or cut short, so indices into it are no longer good.
    Signal<> historyReplaced;
    /// The present moved, and the history may have grown.
    Signal<> timeChanged;
    /// Anything else. `EditorContext::stateChanged` follows it.
    Signal<> changed;
    Signal<> aboutToStep;
    /// An index into the history's events.
    Signal<std::size_t> wentTo;

private:
    struct Takeover {
        Nanoseconds time = 0;
        ActorId ship;
    };

    void startSource(std::shared_ptr<const RunSource> source, RunStart how);
    void startIfBuilt();
    void begin(std::shared_ptr<const RunSource> source, const RunStart& how);
    void forgetFlight();
    void announce();

    // In debugger_time.cpp.
    void takeInput();
    void advance(double seconds);
    void showTime();

    // In debugger_reruns.cpp.
    [[nodiscard]] Result<Scenario> remade() const;
    void followEdit();
    void applyEditFromNow();
    void rerun();
    void recordAhead();
    void adopt(Replay replay);

    EditorContext& m_context;
    std::shared_ptr<const RunSource> m_source;
    std::shared_ptr<const RunSource> m_openScenario;
    std::optional<Replay> m_replay;
    /// What to start when the build in progress has its faces.
    std::function<void()> m_waiting;

    bool m_shown = false;
    Seat m_seat = Seat::Following;
    ActorId m_ship;
    /// Between the world's time and its next step's.
    Nanoseconds m_time = 0;
    double m_speed = 1;
    Registration m_ticking;

    bool m_flown = false;
    /// The ship that still holds a pilot's controls.
    ActorId m_handFlown;
    bool m_editedLive = false;
    std::vector<Takeover> m_takeovers;
    /// The project has changed since the run was made.
    bool m_stale = false;
    std::shared_ptr<const Replay> m_earlier;
    std::shared_ptr<const Comparison> m_comparison;
    /// Runs from an edit that a mouse button made until the button is let go.
    QTimer m_drag;
    bool m_dragHasEarlier = false;

    std::vector<Registration> m_connections;
    BackgroundJob m_job;
};

/// The `play` plugin makes it, so a plugin that uses it names `play` among its dependencies.
[[nodiscard]] Debugger& debuggerOf(const EditorContext& context);

} // namespace trichord
