#include "core/sim/navigation/flight_checks.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"

namespace trichord {
namespace {

constexpr const char* kFlightLogSource = "Flight";

/// Runs the map checks for flight after each finished build, and again when a table or a rule changes.
class FlightChecksPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        keep(context.builds.currentChanged.connect([this] { check(); }));
        keep(context.workspace.changed.connect([this] { check(); }));
        return {};
    }

private:
    void check() {
        const std::shared_ptr<const Build>& build = m_context->builds.current();
        const Project& project = m_context->workspace.project();
        if (!build || build->stage != BuildStage::Finished || !build->isOf(project.level)) {
            m_job.cancel();
            m_checkedLevel.reset();
            show({});
            return;
        }
        if (build->collision == m_checkedLevel && project.settings == m_checked.settings &&
            project.tables.sharesAllWith(m_checked.tables)) {
            return;
        }
        m_checkedLevel = build->collision;
        m_checked = project;
        m_job.start([this, project, level = build->collision](const Progress& progress) -> std::function<void()> {
            return [this, found = checkFlight(project, level, progress).value_or(std::vector<FlightFinding>())] {
                show(found);
            };
        });
    }

    void show(const std::vector<FlightFinding>& findings) {
        if (std::exchange(m_showing, !findings.empty())) {
            m_context->log.clear(kFlightLogSource);
        }
        for (const FlightFinding& finding : findings) {
            m_context->log.add({kFlightLogSource, finding.diagnostic, std::nullopt, finding.position});
        }
    }

    EditorContext* m_context = nullptr;
    std::shared_ptr<const CollisionLevel> m_checkedLevel;
    Project m_checked;
    bool m_showing = false;
    BackgroundJob m_job;
};

} // namespace

PluginSource flightChecksPlugin() {
    return linkedPlugin<FlightChecksPlugin>({"flight_checks", TRICHORD_VERSION});
}

} // namespace trichord
