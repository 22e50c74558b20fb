#include "editor/plugins/built_in.h"
#include "editor/plugins/play/hud.h"
#include "importers/scenario/scenario_reader.h"

#include <QAction>

namespace trichord {
namespace {

class PlayPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        keep(context.modes.add({.id = "play",
                                .hint = "Playing. Tab frees the mouse; table edits and undo apply at once. Esc stops.",
                                .gameView = true,
                                .handle = [this](QEvent& event) { return m_session && m_session->handle(event); },
                                .leave = [this] { m_session.reset(); }}));
        keep(context.overlays.add({.id = "play",
                                   .draw =
                                       [this](Scene& scene) {
                                           if (m_session) {
                                               m_session->draw(scene);
                                           }
                                       },
                                   .paint =
                                       [this](QPainter& painter) {
                                           if (m_session) {
                                               paintHud(painter, m_context->view, *m_session);
                                           }
                                       }}));
        for (Signal<>* signal : {&context.builds.job.changed, &context.builds.currentChanged}) {
            keep(signal->connect([this] { startIfBuilt(); }));
        }
        keep(context.workspace.opened.connect([this] { stop(); }));
        keep(context.showScenario.connect(
            [this](const std::filesystem::path& file, double seconds) { showScenario(file, seconds); }));
        addActions();
        return {};
    }

private:
    void addActions() {
        const auto add = [this](Action action) {
            action.menu = "Pla&y";
            action.section = 50;
            keep(m_context->actions.add(std::move(action)));
        };
        add({.id = "play.start",
             .text = "&Play",
             .icon = ":/icons/play.svg",
             .shortcuts = {Qt::ALT | Qt::Key_P},
             .help = "Fly the level from its player start",
             .run = [this] { whenBuilt([this] { fly(false); }); },
             .update = [this](QAction& action) { action.setEnabled(canStart()); }});
        add({.id = "play.here",
             .text = "Play from &Here",
             .shortcuts = {Qt::ALT | Qt::SHIFT | Qt::Key_P},
             .help = "Fly the level from where the camera is",
             .run = [this] { whenBuilt([this] { fly(true); }); },
             .update = [this](QAction& action) { action.setEnabled(canStart()); }});
        add({.id = "play.pause",
             .text = "P&ause",
             .icon = ":/icons/pause.svg",
             .shortcuts = {Qt::ALT | Qt::Key_K, Qt::Key_Pause},
             .help = "Hold or resume the simulation",
             .run =
                 [this] {
                     m_session->setPaused(!m_session->paused());
                     m_context->stateChanged();
                 },
             .update =
                 [this](QAction& action) {
                     action.setEnabled(m_session != nullptr);
                     action.setCheckable(true);
                     action.setChecked(m_session && m_session->paused());
                 }});
        add({.id = "play.stop",
             .text = "&Stop",
             .icon = ":/icons/stop.svg",
             .shortcuts = {Qt::Key_Escape},
             .help = "Return to editing, with the level as it was",
             .run = [this] { stop(); },
             .update = [this](QAction& action) { action.setEnabled(m_session != nullptr); }});
    }

    [[nodiscard]] bool canStart() const {
        return !m_session && !m_waiting && !m_context->workspace.level().brushes.empty();
    }

    void whenBuilt(std::function<void()> start) {
        Builds& builds = m_context->builds;
        if (!builds.current() && !builds.job.busy()) {
            builds.compile(m_context->workspace.level(), m_context->workspace.textures());
        }
        m_waiting = std::move(start);
        startIfBuilt();
        m_context->stateChanged();
    }

    /// It needs only the first stage. Cancelling the build cancels the start that was waiting for it.
    void startIfBuilt() {
        if (m_waiting && m_context->builds.pendingStage() != BuildStage::Faces) {
            if (const auto start = std::exchange(m_waiting, nullptr); m_context->builds.current()) {
                start();
            }
            m_context->stateChanged();
        }
    }

    void fly(bool fromCamera) {
        const Camera& camera = m_context->view.camera();
        begin(startPlay(m_context->workspace.project(), m_context->builds.current()->geometry,
                        {camera.position, {camera.forward, camera.right(), camera.up}}, fromCamera));
    }

    void showScenario(const std::filesystem::path& file, double seconds) {
        stop();
        Diagnostics diagnostics;
        const Result<Scenario> scenario = readScenario(file, diagnostics, m_context->core.formats());
        if (!scenario) {
            diagnostics.push_back(scenario.error());
        } else if (!scenario->hasLevel) {
            m_context->builds.clear();
            run(*scenario, nullptr, seconds);
        } else if (isOpen(scenario->project.level.file) || m_context->open(scenario->project.level.file)) {
            whenBuilt([this, scenario, seconds] { run(*scenario, m_context->builds.current()->geometry, seconds); });
        }
        m_context->log.add("File", diagnostics);
    }

    [[nodiscard]] bool isOpen(const std::filesystem::path& level) const {
        std::error_code notFound;
        return std::filesystem::equivalent(level, m_context->workspace.level().file, notFound);
    }

    void run(const Scenario& scenario, std::shared_ptr<const CompiledLevel> level, double seconds) {
        if (begin(ScenarioRun::start(scenario, std::move(level)))) {
            m_session->advance(seconds);
            m_session->setPaused(true);
            m_context->stateChanged();
        }
    }

    template <typename Run>
    bool begin(Result<Run> run) {
        m_context->log.clear("Play");
        if (!run) {
            m_context->log.add({"Play", run.error()});
            return false;
        }
        m_context->activateMode("play");
        m_session = std::make_unique<PlaySession>(*m_context, std::move(*run));
        m_context->stateChanged();
        return true;
    }

    void stop() {
        m_waiting = nullptr;
        if (m_session) {
            m_context->activateMode();
        }
    }

    EditorContext* m_context = nullptr;
    std::unique_ptr<PlaySession> m_session;
    /// What to start when the build in progress has its faces.
    std::function<void()> m_waiting;
};

} // namespace

PluginSource playPlugin() {
    return linkedPlugin<PlayPlugin>({"play", TRICHORD_VERSION, kPluginApiVersion, {"viewport", "select"}});
}

} // namespace trichord
