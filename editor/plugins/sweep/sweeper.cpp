#include "editor/plugins/sweep/sweeper.h"

#include <fmt/format.h>

namespace trichord {
namespace {

Result<HitEnvelope> plannedSweep(Scenario scenario, const SweepRequest& request,
                                 const std::shared_ptr<const CollisionLevel>& level) {
    if (request.scatter > 0) {
        const Result<std::size_t> shooter = shooterIndex(scenario);
        if (!shooter) {
            return fail(shooter.error());
        }
        scenario.actors[*shooter].scatter = {request.scatter, request.scatter, 0};
    }
    if (request.kind == SweepKind::Envelope) {
        EnvelopeGrid grid = request.grid;
        grid.seeds = request.seeds;
        return planEnvelope(scenario, level, grid);
    }
    Result<std::vector<SweepAxis>> axes;
    if (request.kind == SweepKind::Matrix) {
        axes = weaponRobotAxes(scenario);
    }
    for (const std::string& text : request.kind == SweepKind::Fields ? request.axes : std::vector<std::string>()) {
        const Result<SweepAxis> axis = parseSweepAxis(scenario, text);
        if (!axis) {
            return fail(axis.error());
        }
        axes->push_back(*axis);
    }
    return axes.map([&](const auto& all) { return HitEnvelope{{std::move(scenario), all, request.seeds}}; });
}

} // namespace

Sweeper::Sweeper(EditorContext& context)
    : m_context(context), m_opened(context.workspace.opened.connect([this] { forget(); })),
      m_jobFailed(job.failed.connect([this](const std::string& reason) {
          failed({Severity::Error, reason});
      })) {}

Result<Scenario> Sweeper::subject() const {
    const Debugger& debugger = debuggerOf(m_context);
    if (debugger.openScenario() == nullptr) {
        return debugger.replay() != nullptr ? debugger.scenario() : fail("open a scenario, or fly one, first");
    }
    Result<Scenario> made = debugger.openScenario()->make(m_context.workspace.project());
    if (made) {
        made->guidance = m_context.core.guidance();
    }
    return made;
}

Result<> Sweeper::start(const SweepRequest& request) {
    const Result<Scenario> scenario = subject();
    if (!scenario) {
        return fail(scenario.error());
    }
    const Debugger& debugger = debuggerOf(m_context);
    const auto level = debugger.levelFor({.needsLevel = scenario->hasLevel});
    if (!level || (scenario->hasLevel && m_context.builds.pendingStage() == BuildStage::Faces)) {
        return fail("the level has not compiled yet");
    }
    const std::string title = debugger.openScenario() != nullptr ? debugger.openScenario()->title : debugger.title();
    job.start([this, scenario = *scenario, request, level, title, snapshot = m_context.workspace.document().snapshot()](
                  const Progress& progress) -> std::function<void()> {
        Result<HitEnvelope> sweep = plannedSweep(scenario, request, level);
        auto cells =
            sweep.and_then([&](const HitEnvelope& planned) { return runSweep(planned.plan, level, progress); });
        if (!cells) {
            return [this, error = cells.error()] { failed(error); };
        }
        sweep->cells = std::move(*cells);
        return [this, snapshot,
                made = std::make_shared<SweepResult>(SweepResult{request.kind, title, std::move(*sweep)})] {
            m_result = made;
            m_resultOf = snapshot;
            resultChanged();
        };
    });
    return {};
}

void Sweeper::forget() {
    job.cancel();
    m_result = nullptr;
    m_resultOf = nullptr;
    resultChanged();
}

void Sweeper::openRun(std::size_t cell, std::size_t seed) const {
    const SweepPlan& plan = m_result->sweep.plan;
    const Result<Scenario> exact = scenarioOfCell(plan, cell, seed);
    if (!exact) {
        failed(exact.error());
        return;
    }
    std::string title = m_result->title;
    const std::vector<std::size_t> steps = plan.stepsOf(cell);
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
        title += ", " + plan.axes[axis].values[steps[axis]];
    }
    // It is the run that was counted, whatever has been edited since; only edits from now on change it.
    const auto make = [exact = *exact, opened = m_context.workspace.tables()](const Project& project) {
        Scenario scenario = exact;
        scenario.project.tables = withCellEdits(scenario.project.tables, opened, project.tables);
        return Result<Scenario>(std::move(scenario));
    };
    debuggerOf(m_context).start({fmt::format("{}, seed {}", title, exact->seed), make, exact->hasLevel},
                                {.paused = false});
}

} // namespace trichord
