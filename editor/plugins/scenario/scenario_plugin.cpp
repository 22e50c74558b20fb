#include "editor/plugins/built_in.h"
#include "editor/plugins/scenario/scenario_panel.h"

#include <QAction>
#include <QPainter>

namespace trichord {
namespace {

constexpr Rgba kActorStartColour{120, 200, 255};

class ScenarioPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        ScenarioDesk& desk = m_desk.emplace(context);
        keep(context.docks.add({.id = "scenario", .title = "Scenario", .behind = "details", .create = [&] {
                                    return makeScenarioPanel(context, desk);
                                }}));
        keep(context.showScenario.connect(
            [&desk](const std::filesystem::path& file, double seconds) { desk.open(file, {.seconds = seconds}); }));
        keep(context.closeGuards.add([&desk] { return desk.mayClose(); }));
        saveWithTheProject();
        keep(context.overlays.add({.id = "scenario",
                                   .draw = [this](Scene& scene) { drawStarts(scene); },
                                   .paint = [this](QPainter& painter) { paintNames(painter); }}));
        addActions();
        return {};
    }

private:
    void saveWithTheProject() {
        const auto connection =
            QObject::connect(m_context->window->findChild<QAction*>("file.save"), &QAction::triggered, [this] {
                if (m_desk->document() != nullptr && m_desk->document()->modified()) {
                    m_desk->save();
                }
            });
        keep(Registration([connection] { QObject::disconnect(connection); }));
    }

    void addActions() {
        const auto add = [this](int section, Action action) {
            action.menu = "S&cenario";
            action.section = section;
            keep(m_context->actions.add(std::move(action)));
        };
        const auto needsDocument = [this](QAction& action) { action.setEnabled(m_desk->document() != nullptr); };
        add(55, {.id = "scenario.new",
                 .text = "&New Scenario",
                 .help = "Start a scenario, with a ship at the camera",
                 .run = [this] { m_desk->create(); }});
        add(55, {.id = "scenario.open",
                 .text = "&Open Scenario…",
                 .help = "Open a scenario file, and its level",
                 .run = [this] { m_desk->chooseAndOpen(); }});
        add(55, {.id = "scenario.save_as",
                 .text = "Save Scenario &As…",
                 .help = "Save the scenario under another name",
                 .run = [this] { m_desk->saveAs(); },
                 .update = needsDocument});
        add(55, {.id = "scenario.close",
                 .text = "&Close Scenario",
                 .help = "Put away the scenario and its paths",
                 .run = [this] { m_desk->close(); },
                 .update = needsDocument});
        add(56, {.id = "scenario.run",
                 .text = "&Run Scenario",
                 .shortcuts = {Qt::ALT | Qt::Key_R},
                 .help = "Watch the open scenario from its start",
                 .run = [this] { debuggerOf(*m_context).runOpenScenario({.paused = false}); },
                 .update = needsDocument});
        add(56, {.id = "scenario.save_run",
                 .text = "Save &Flight as Scenario…",
                 .shortcuts = {Qt::CTRL | Qt::ALT | Qt::Key_S},
                 .help = "Save the last flight, or the run that a sweep opened, so that it can be repeated",
                 .run = [this] { m_desk->saveRun(); },
                 .update = [this](QAction& action) { action.setEnabled(debuggerOf(*m_context).replay() != nullptr); }});
    }

    /// The open scenario's own actors, while the level is being edited.
    [[nodiscard]] std::vector<const ActorTrack*> markedActors() const {
        const Debugger& debugger = debuggerOf(*m_context);
        std::vector<const ActorTrack*> tracks;
        if (!debugger.shown() && debugger.runsOpenScenario() && debugger.openScenario()->needsLevel) {
            for (const ActorId actor : debugger.replay()->actors()) {
                if (const ActorTrack* track = debugger.replay()->history().trackOf(actor)) {
                    tracks.push_back(track);
                }
            }
        }
        return tracks;
    }

    void drawStarts(Scene& scene) const {
        for (const ActorTrack* track : markedActors()) {
            for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
                scene.circle(track->samples.front().position, axis, track->radius, {kActorStartColour, 1.5F, true});
            }
        }
    }

    void paintNames(QPainter& painter) const {
        const View& view = m_context->view;
        painter.setPen(QColor(kActorStartColour.red, kActorStartColour.green, kActorStartColour.blue));
        for (const ActorTrack* track : markedActors()) {
            const Vec3 top = track->samples.front().position + Vec3(0, 0, track->radius);
            if (const std::optional<Vec2> at = view.camera().project(top, view.size())) {
                painter.drawText(QRectF(at->x - 100, at->y - 22, 200, 20), Qt::AlignCenter, toQString(track->name));
            }
        }
    }

    EditorContext* m_context = nullptr;
    std::optional<ScenarioDesk> m_desk;
};

} // namespace

PluginSource scenarioPlugin() {
    return linkedPlugin<ScenarioPlugin>(
        {"scenario", TRICHORD_VERSION, kPluginApiVersion, {"files", "play", "details"}});
}

} // namespace trichord
