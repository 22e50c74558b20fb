#include "editor/api/event_display.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/play/bindings_dialog.h"
#include "editor/plugins/play/hud.h"
#include "editor/plugins/play/run_overlays.h"

#include <QAction>
#include <fmt/format.h>

namespace trichord {
namespace {

/// Of the events that one jump in time passes.
constexpr std::size_t kMostEventsLogged = 200;

class PlayPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        m_debugger = std::make_unique<Debugger>(context);
        keep(context.modes.add({.id = "play",
                                .hint = "Playing. Edits apply at once; pause first to see the run again with them. "
                                        "F8 possesses or ejects, and Esc stops.",
                                .gameView = true,
                                .handle = [this](QEvent& event) { return m_session && m_session->handle(event); },
                                .leave =
                                    [this] {
                                        m_session.reset();
                                        if (m_debugger->shown()) {
                                            m_debugger->stop();
                                        }
                                    }}));
        keep(context.overlays.add({.id = "play",
                                   .draw = [this](Scene& scene) { draw(scene); },
                                   .paint = [this](QPainter& painter) { paint(painter); }}));
        keep(m_debugger->changed.connect([this] { followDebugger(); }));
        keep(m_debugger->started.connect([this] { m_logged = 0; }));
        keep(m_debugger->historyReplaced.connect([this] {
            m_paths.invalidate();
            m_logged = std::min(m_logged, m_debugger->replay() ? m_debugger->replay()->eventsSoFar() : 0);
        }));
        keep(m_debugger->timeChanged.connect([this] { logEvents(); }));
        addStartActions();
        addRunActions();
        addTimeActions();
        addCameraActions();
        for (Action& action : overlayActions(context, m_switches)) {
            keep(context.actions.add(std::move(action)));
        }
        return {};
    }

private:
    void add(int section, Action action, std::function<bool()> isEnabled) {
        action.menu = "Pla&y";
        action.section = section;
        action.update = [isEnabled = std::move(isEnabled), more = action.update](QAction& shown) {
            shown.setEnabled(isEnabled());
            if (more) {
                more(shown);
            }
        };
        keep(m_context->actions.add(std::move(action)));
    }

    void addStartActions() {
        const auto canStart = [this] {
            return !m_debugger->waiting() &&
                   (!m_context->workspace.level().brushes.empty() || m_context->workspace.terrain());
        };
        add(50,
            {.id = "play.start",
             .text = "&Play",
             .icon = ":/icons/play.svg",
             .shortcuts = {Qt::ALT | Qt::Key_P},
             .help = "Fly the level from its player start",
             .run = [this] { play(Seat::Possessed, false); }},
            canStart);
        add(50,
            {.id = "play.here",
             .text = "Play from &Here",
             .shortcuts = {Qt::ALT | Qt::SHIFT | Qt::Key_P},
             .help = "Fly the level from where the camera is",
             .run = [this] { play(Seat::Possessed, true); }},
            canStart);
        add(50,
            {.id = "play.simulate",
             .text = "Si&mulate",
             .shortcuts = {Qt::ALT | Qt::Key_S},
             .help = "Let the level run, and keep the editor's camera",
             .run = [this] { play(Seat::Free, false); }},
            canStart);
        add(50,
            {.id = "play.simulate_bot",
             .text = "Simulate with the &Bot",
             .shortcuts = {Qt::ALT | Qt::SHIFT | Qt::Key_S},
             .help = "The same, with the bot flying the player's ship",
             .run = [this] { play(Seat::Free, false, BotSettings()); }},
            canStart);
    }

    void addRunActions() {
        add(50,
            {.id = "play.pause",
             .text = "P&ause",
             .icon = ":/icons/pause.svg",
             .shortcuts = {Qt::ALT | Qt::Key_K, Qt::Key_Pause},
             .help = "Hold or resume the simulation",
             .run = [this] { m_debugger->setPaused(!m_debugger->paused()); },
             .update =
                 [this](QAction& action) {
                     action.setCheckable(true);
                     action.setChecked(m_session && m_debugger->paused());
                 }},
            [this] { return m_debugger->replay() != nullptr; });
        add(50,
            {.id = "play.restart",
             .text = "&Restart",
             .help = "Begin the run again from its start",
             .run = [this] { m_debugger->restart(); }},
            [this] { return m_session != nullptr; });
        add(50,
            {.id = "play.stop",
             .text = "&Stop",
             .icon = ":/icons/stop.svg",
             .shortcuts = {Qt::Key_Escape},
             .help = "Return to editing, with the level as it was",
             .run = [this] { m_debugger->stop(); }},
            [this] { return m_session != nullptr; });
        add(51,
            {.id = "play.possess",
             .text = "P&ossess",
             .shortcuts = {Qt::Key_F8},
             .help = "Take the controls of the nearest ship, or leave them for the editor's camera",
             .run = [this] { possessOrEject(); },
             .update = [this](QAction& action) { action.setText(isPossessed() ? "&Eject" : "P&ossess"); }},
            [this] { return m_session && m_debugger->ship(); });
        add(53,
            {.id = "play.bindings",
             .text = "Flight &Controls…",
             .help = "Choose the keys and mouse buttons that fly ships and aircraft",
             .run =
                 [this] {
                     editFlightBindings(m_bindings, m_aircraftBindings, m_session && m_session->hasAircraft(),
                                        m_context->window);
                 }},
            [] { return true; });
    }

    void addTimeActions() {
        const auto hasRun = [this] { return m_debugger->replay() != nullptr; };
        add(52,
            {.id = "play.back",
             .text = "Step Bac&k",
             .shortcuts = {Qt::ALT | Qt::Key_Comma},
             .help = "Pause, one step earlier",
             .run = [this] { m_debugger->step(false); }},
            hasRun);
        add(52,
            {.id = "play.step",
             .text = "Step &Forward",
             .shortcuts = {Qt::ALT | Qt::Key_Period},
             .help = "Pause, one step later",
             .run = [this] { m_debugger->step(true); }},
            hasRun);
        add(52,
            {.id = "play.slower",
             .text = "S&lower",
             .shortcuts = {Qt::ALT | Qt::Key_BracketLeft},
             .help = "Halve the speed of time",
             .run = [this] { m_debugger->setSpeed(m_debugger->speed() / 2); }},
            hasRun);
        add(52,
            {.id = "play.faster",
             .text = "Fas&ter",
             .shortcuts = {Qt::ALT | Qt::Key_BracketRight},
             .help = "Double the speed of time",
             .run = [this] { m_debugger->setSpeed(m_debugger->speed() * 2); }},
            hasRun);
    }

    void addCameraActions() {
        const auto addToCameras = [this](Action action, const std::function<bool()>& isChecked = nullptr) {
            action.submenu = "Camera";
            if (isChecked) {
                action.update = [this, isChecked](QAction& shown) {
                    shown.setCheckable(true);
                    shown.setChecked(m_session && m_debugger->seat() != Seat::Free && isChecked());
                };
            }
            add(51, std::move(action), [this] { return m_session != nullptr; });
        };
        for (const CameraViewInfo& camera : kCameraViews) {
            const QString name = toQString(camera.name);
            addToCameras({.id = "play.camera." + name.toLower(),
                          .text = name,
                          .help = QString("Watch the run through the %1 camera").arg(name.toLower()),
                          .run = [this, view = camera.view] { m_session->chooseView(view); }},
                         [this, view = camera.view] { return m_session->camera().rig.view() == view; });
        }
        addToCameras({.id = "play.camera.wide",
                      .text = "&Wide Angle",
                      .help = "See more to each side",
                      .run = [this] { m_session->toggleWideAngle(); }},
                     [this] { return m_session->camera().rig.wideAngle; });
        addToCameras({.id = "play.camera.next",
                      .text = "Watch &Next",
                      .help = "Put the camera on the next ship, aircraft, robot or shot",
                      .run = [this] { m_session->watchAnother(true); }});
        addToCameras({.id = "play.camera.previous",
                      .text = "Watch &Previous",
                      .help = "Put the camera on the one before. Before the first comes the newest shot.",
                      .run = [this] { m_session->watchAnother(false); }});
    }

    void play(Seat seat, bool fromCamera, const std::optional<BotSettings>& bot = {}) {
        const Camera camera = m_context->view.camera();
        const auto make = [context = m_context, camera, fromCamera, bot](const Project& project) -> Result<Scenario> {
            if (!context->builds.current()) {
                return fail("the level has not been built");
            }
            Scenario scenario =
                scenarioOfPlay(project, *context->builds.current()->collision,
                               {camera.position, {camera.forward, camera.right(), camera.up}}, fromCamera);
            scenario.actors.front().spawn.bot = bot;
            return scenario;
        };
        m_debugger->start({.title = seat == Seat::Free ? "Simulation" : "Flight", .make = make, .openEnded = true},
                          {.paused = false, .seat = seat});
    }

    [[nodiscard]] bool isPossessed() const { return m_session && m_debugger->seat() == Seat::Possessed; }

    void possessOrEject() {
        if (isPossessed()) {
            m_debugger->setSeat(Seat::Free);
            return;
        }
        const Replay& replay = *m_debugger->replay();
        const auto distanceOf = [&](ActorId id) {
            const Actor* actor = replay.world().find(id);
            return actor != nullptr && actor->kind == ActorKind::Ship
                       ? glm::distance(actor->position, m_context->view.camera().position)
                       : std::numeric_limits<double>::infinity();
        };
        const ActorId nearest = replay.actors().empty() ? ActorId() : std::ranges::min(replay.actors(), {}, distanceOf);
        const ActorId watched = m_session->camera().subject();
        const ActorTrack* own = replay.history().trackOf(m_debugger->ship());
        if (m_debugger->seat() == Seat::Free && std::isfinite(distanceOf(nearest))) {
            m_debugger->setSeat(Seat::Possessed, nearest);
        } else if (std::isfinite(distanceOf(watched)) && std::ranges::count(replay.actors(), watched) > 0) {
            m_debugger->setSeat(Seat::Possessed, watched);
        } else if (own != nullptr && own->kind == ActorKind::Ship) {
            m_debugger->setSeat(Seat::Possessed);
        }
    }

    void followDebugger() {
        if (m_debugger->shown() && !m_session) {
            m_context->activateMode("play");
            m_session = std::make_unique<PlaySession>(*m_context, m_bindings, m_aircraftBindings);
        } else if (!m_debugger->shown() && m_session) {
            m_context->activateMode();
        }
    }

    /// While editing, an open scenario still shows what its actors do in this level.
    [[nodiscard]] bool showsPaths() const {
        return m_session || (m_debugger->runsOpenScenario() && m_debugger->openScenario()->needsLevel);
    }

    void draw(Scene& scene) {
        if (m_session) {
            drawPresent(scene, *m_debugger, m_switches, m_session->camera().cockpit(),
                        m_context->view.options().outdoors.boundingSquare);
            if (m_debugger->seat() == Seat::Free && !m_context->workspace.selection().empty()) {
                scene.outline(m_context->workspace.selectionBounds(), {{255, 176, 32}, 2, true});
            }
        }
        if (showsPaths()) {
            m_paths.draw(scene, *m_debugger, m_switches);
        }
    }

    void paint(QPainter& painter) const {
        if (m_session) {
            if (m_switches.fear) {
                paintRobotLabels(painter, m_context->view, m_session->world());
            }
            paintHud(painter, m_context->view, *m_session);
        } else if (showsPaths()) {
            paintComparison(painter, m_context->view, *m_debugger);
        }
    }

    void logEvents() {
        const Replay& replay = *m_debugger->replay();
        const std::size_t count = std::min(replay.eventsSoFar(), replay.history().events().size());
        for (m_logged = std::max(m_logged, count - std::min(count, kMostEventsLogged)); m_logged < count; ++m_logged) {
            const Event& event = replay.history().events()[m_logged];
            if (topicOf(event.kind) != EventTopic::Weapons && !isNotable(event.kind)) {
                continue;
            }
            const Severity severity = event.kind == EventKind::Problem ? Severity::Warning : Severity::Info;
            LogEntry entry{"Play",
                           {severity, fmt::format("{:.2f} s  {}", toSeconds(event.time), describe(event))},
                           cellToTune(event, m_context->workspace.tables()),
                           event.position};
            if (const Actor* other = replay.world().find(event.other)) {
                entry.diagnostic.entity = other->entity.value;
            }
            m_context->log.add(std::move(entry));
        }
    }

    EditorContext* m_context = nullptr;
    std::unique_ptr<Debugger> m_debugger;
    FlightBindings m_bindings = FlightBindings::remembered();
    AircraftBindings m_aircraftBindings = AircraftBindings::remembered();
    OverlaySwitches m_switches;
    RunPaths m_paths;
    std::unique_ptr<PlaySession> m_session;
    /// How many of the run's events the log has had.
    std::size_t m_logged = 0;
};

} // namespace

PluginSource playPlugin() {
    return linkedPlugin<PlayPlugin>({"play", TRICHORD_VERSION, kPluginApiVersion, {"viewport", "select"}});
}

} // namespace trichord
