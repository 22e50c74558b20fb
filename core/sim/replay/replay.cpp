#include "core/sim/replay/replay.h"

#include "core/model/project_settings.h"

namespace trichord {
namespace {

constexpr double kLongestScenario = 3600;

bool areSameControls(const Controls& a, const Controls& b) {
    return std::ranges::all_of(kControlNames,
                               [&](const ControlName& control) { return a.*control.member == b.*control.member; });
}

} // namespace

Result<Replay> Replay::start(Scenario scenario, std::shared_ptr<const CollisionLevel> level) {
    Scenario unscripted = scenario;
    for (ScenarioActor& actor : unscripted.actors) {
        actor.controls.clear();
    }
    Result<ScenarioRun> run = ScenarioRun::startIn(unscripted, std::move(level));
    if (!run) {
        return fail(run.error());
    }
    return Replay(std::move(scenario), std::move(*run));
}

Replay::Replay(Scenario scenario, ScenarioRun run)
    : m_scenario(std::move(scenario)), m_sides(m_scenario, run),
      m_now{std::move(run), std::vector<std::size_t>(m_scenario.actors.size()),
            ExpectationChecker(m_scenario.expectations, toNanoseconds(m_scenario.seconds))} {
    noteStep(true);
}

void Replay::step() {
    for (std::size_t index = 0; index < m_scenario.actors.size(); ++index) {
        applyControlsDue(m_now.run.world(), actors()[index], m_scenario.actors[index].controls,
                         m_now.nextControl[index]);
    }
    m_now.run.step();
    noteStep(time() > m_recordedUntil);
    applyInterventions();
}

void Replay::applyInterventions() {
    for (std::size_t& next = m_now.nextIntervention;
         next < m_interventions.size() && m_interventions[next].time <= time(); ++next) {
        m_interventions[next].change(m_now.run.world());
    }
}

void Replay::intervene(std::function<void(World&)> change) {
    forgetFuture();
    m_interventions.push_back({time(), std::move(change)});
    applyInterventions();
}

void Replay::forgetFuture() {
    if (m_recordedUntil <= time()) {
        return;
    }
    m_history.truncate(time(), m_now.eventCount);
    m_recordedUntil = time();
    std::erase_if(m_checkpoints, [&](const auto& moment) { return moment->run.world().time() > time(); });
    m_interventions.resize(m_now.nextIntervention);
    if (!finished()) {
        m_results.clear();
    }
}

void Replay::noteStep(bool isNew) {
    std::vector<Event> events = m_now.run.world().takeEvents();
    m_now.eventCount += events.size();
    if (isNew) {
        m_history.add(world(), std::move(events));
        m_recordedUntil = time();
    }
    const std::span<const Event> all = m_history.events();
    m_now.checker.observe(world(), all.first(std::min(m_now.eventCount, all.size())));
    if (isNew && finished() && m_results.empty()) {
        m_results = m_now.checker.results(all);
    }
    if (m_checkpoints.empty() || time() - m_checkpoints.back()->run.world().time() >= m_checkpointGap) {
        keepCheckpoint();
    }
}

void Replay::keepCheckpoint() {
    if (m_checkpoints.size() == kMostCheckpoints) {
        for (std::size_t index = 1; index < kMostCheckpoints / 2; ++index) {
            m_checkpoints[index] = m_checkpoints[2 * index];
        }
        m_checkpoints.resize(kMostCheckpoints / 2);
        m_checkpointGap *= 2;
    }
    m_checkpoints.push_back(std::make_shared<const Moment>(m_now));
}

void Replay::seek(Nanoseconds time) {
    time = std::max<Nanoseconds>(time, 0);
    const auto timeOf = [](const std::shared_ptr<const Moment>& moment) { return moment->run.world().time(); };
    const auto& nearest = *std::prev(std::ranges::upper_bound(m_checkpoints, time, {}, timeOf));
    if (time < world().time() || timeOf(nearest) > world().time()) {
        m_now = *nearest;
        applyInterventions();
    }
    while (world().nextStepTime() <= time) {
        step();
    }
}

bool Replay::recordToEnd(const Progress& progress) {
    Moment present = m_now;
    seek(m_recordedUntil);
    while (!finished() && !progress.cancelled()) {
        step();
    }
    const bool reachedEnd = finished();
    m_now = std::move(present);
    return reachedEnd;
}

void Replay::setControls(ActorId ship, const Controls& controls) {
    const auto index = static_cast<std::size_t>(std::ranges::find(actors(), ship) - actors().begin());
    if (index == actors().size()) {
        return;
    }
    std::vector<ControlChange>& changes = m_scenario.actors[index].controls;
    // Changes given since the last step stay, so that a tap between two steps still counts.
    const auto isLater = [&](const ControlChange& change) { return change.at > time(); };
    changes.erase(
        std::find_if(changes.begin() + static_cast<std::ptrdiff_t>(m_now.nextControl[index]), changes.end(), isLater),
        changes.end());
    if (m_recordedUntil > time()) {
        forgetFuture();
        changes.resize(m_now.nextControl[index]);
    }
    ControlChange change{time(), controls};
    for (const ControlName& control : kControlNames) {
        double& value = change.controls.*control.member;
        value = std::isfinite(value) ? value : 0;
    }
    if (!areSameControls(change.controls, changes.empty() ? Controls() : changes.back().controls)) {
        changes.push_back(change);
    }
}

Scenario Replay::recorded() const {
    Scenario scenario = m_scenario;
    scenario.seconds = toSeconds(time());
    for (std::size_t index = 0; index < scenario.actors.size(); ++index) {
        scenario.actors[index].controls.resize(m_now.nextControl[index]);
    }
    std::erase_if(scenario.expectations, [&](const Expectation& expectation) {
        const auto* state = std::get_if<StateExpectation>(&expectation.test);
        return state != nullptr && state->at > time();
    });
    return scenario;
}

Scenario scenarioOfPlay(const Project& project, const CollisionLevel& level, const Pose& camera, bool fromCamera) {
    Scenario scenario{.project = project, .base = project, .hasLevel = true, .seconds = kLongestScenario};
    ScenarioActor& player = scenario.actors.emplace_back();
    if ((fromCamera && level.isInside(camera.position)) || !playerStart(level.compiled())) {
        const auto [yaw, pitch] = yawAndPitchOf(camera.orientation);
        player.spawn =
            playerSpawn(project, level.compiled(), Pose{camera.position, Orientation::fromAngles(yaw, pitch)});
    } else {
        player.spawn = playerSpawn(project, level.compiled());
        player.spawn.pose = {};
        player.atPlayerStart = player.facingAsPlayerStart = true;
    }
    if (!areSameControls(player.spawn.controls, {})) {
        // A saved flight has only its changes.
        player.controls.push_back({0, player.spawn.controls});
    }
    return scenario;
}

} // namespace trichord
