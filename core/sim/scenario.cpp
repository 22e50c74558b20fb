#include "core/sim/scenario.h"

#include "core/sim/weapons/pursuit.h"

namespace trichord {

Diagnostics validate(const Scenario& scenario) {
    Diagnostics diagnostics = validate(scenario.project);
    for (const Table::RowPointer& row : scenario.project.tables.table(ProjectileRow::kTable)->rows()) {
        if (const auto known = scenario.guidance->check(static_cast<const ProjectileRow&>(*row)); !known) {
            diagnostics.push_back(known.error());
        }
    }
    return diagnostics;
}

Result<ScenarioRun> ScenarioRun::start(const Scenario& scenario, std::shared_ptr<const CompiledLevel> level) {
    WorldSetup setup = worldSetup(scenario.project, std::move(level));
    setup.guidance = scenario.guidance;
    setup.seed = scenario.seed;
    setup.stepHz = scenario.stepHz;
    ScenarioRun run(World(std::move(setup)), toNanoseconds(scenario.seconds));
    const Pose start = playerStart(run.m_world.level().compiled()).value_or(Pose());
    for (const ScenarioActor& actor : scenario.actors) {
        Spawn spawn = actor.spawn;
        if (actor.atPlayerStart) {
            spawn.pose.position = start.position;
        }
        if (actor.facingAsPlayerStart) {
            spawn.pose.orientation = start.orientation;
        }
        const auto id = run.m_world.spawn(spawn);
        if (!id) {
            return fail(id.error().message, actor.place);
        }
        if (!run.m_player && spawn.kind == ActorKind::Ship) {
            run.m_player = *id;
        }
        for (const ControlChange& change : actor.controls) {
            run.m_cues.push_back({*id, change});
        }
    }
    std::ranges::stable_sort(run.m_cues, {}, [](const Cue& cue) { return cue.change.at; });
    if (scenario.levelRobots) {
        spawnLevelRobots(run.m_world);
    }
    return run;
}

void ScenarioRun::step() {
    // Step times are rounded down to whole nanoseconds, and cues to the nearest.
    for (; m_nextCue < m_cues.size() && m_cues[m_nextCue].change.at <= m_world.time() + 1; ++m_nextCue) {
        m_world.setControls(m_cues[m_nextCue].actor, m_cues[m_nextCue].change.controls);
    }
    const bool wasFinished = finished();
    m_world.step();
    if (finished() && !wasFinished) {
        for (const ActorId id : m_world.shots()) {
            reportMiss(m_world, *m_world.find(id), EventKind::InFlight, "ran out of scenario time");
        }
    }
}

void ScenarioRun::advanceTo(Nanoseconds time) {
    while (m_world.nextStepTime() <= time) {
        step();
    }
}

} // namespace trichord
