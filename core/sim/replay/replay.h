#pragma once

#include "core/base/progress.h"
#include "core/sim/expect/expectation_checker.h"
#include "core/sim/replay/history.h"
#include "core/sim/replay/outcome.h"

namespace trichord {

/// A run that can be scrubbed, and flown by hand. It keeps the input and a bounded number of checkpoints, so going to a
/// time gives exactly the world that running to it gives. It is a value.
class Replay {
public:
    static constexpr std::size_t kMostCheckpoints = 64;

    /// A null level is empty space.
    [[nodiscard]] static Result<Replay> start(Scenario scenario, std::shared_ptr<const CollisionLevel> level);

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    /// At the present time. The reference stays good while scrubbing; pointers to its actors do not.
    [[nodiscard]] const World& world() const { return m_now.run.world(); }
    [[nodiscard]] Nanoseconds time() const { return world().time(); }
    [[nodiscard]] bool finished() const { return m_now.run.finished(); }
    [[nodiscard]] ActorId player() const { return m_now.run.player(); }
    /// For each of the scenario's actors.
    [[nodiscard]] const std::vector<ActorId>& actors() const { return m_now.run.actors(); }

    /// It may go on past the scenario's end.
    void step();
    void stepBack() { seek(time() - 1); }
    /// Goes to the last step that ends by then, backwards or forwards.
    void seek(Nanoseconds time);
    /// Fills the history to the scenario's end and stays at the present time. False if cancelled.
    bool recordToEnd(const Progress& progress = {});

    /// Flies one of the scenario's ships by hand from now: its later controls, and the history after now, are dropped.
    void setControls(ActorId ship, const Controls& controls);
    /// Changes the world now, and again whenever a seek passes this time. The history after now is dropped. A scenario
    /// cannot hold such a change, so `recorded` then gives the same input but not the same hash.
    void intervene(std::function<void(World&)> change);
    /// The scenario that replays to the present state hash, and ends there.
    [[nodiscard]] Scenario recorded() const;

    /// As far as the run has ever been, which may be past the present.
    [[nodiscard]] const History& history() const { return m_history; }
    [[nodiscard]] Nanoseconds recordedUntil() const { return m_recordedUntil; }
    /// How many of the history's events have happened by the present time.
    [[nodiscard]] std::size_t eventsSoFar() const { return m_now.eventCount; }
    /// One for each expectation, once the history reaches the end. Empty until then.
    [[nodiscard]] const std::vector<ExpectationResult>& expectationResults() const { return m_results; }
    /// Of the whole history.
    [[nodiscard]] Outcome outcome() const { return m_sides.outcomeOf(m_history.events()); }
    [[nodiscard]] std::size_t checkpointCount() const { return m_checkpoints.size(); }

private:
    struct Moment {
        /// It has no controls of its own: they come from `m_scenario`, where flying by hand adds to them.
        ScenarioRun run;
        std::vector<std::size_t> nextControl;
        ExpectationChecker checker;
        std::size_t eventCount = 0;
        std::size_t nextIntervention = 0;
    };
    struct Intervention {
        Nanoseconds time = 0;
        std::function<void(World&)> change;
    };

    Replay(Scenario scenario, ScenarioRun run);
    void noteStep(bool isNew);
    void keepCheckpoint();
    void applyInterventions();
    void forgetFuture();

    Scenario m_scenario;
    Sides m_sides;
    Moment m_now;
    /// In order of time; the first is the start. Shared, so that copying a replay copies no world but the present.
    std::vector<std::shared_ptr<const Moment>> m_checkpoints;
    Nanoseconds m_checkpointGap = kSecond / 2;
    std::vector<Intervention> m_interventions;
    History m_history;
    Nanoseconds m_recordedUntil = 0;
    std::vector<ExpectationResult> m_results;
};

/// The scenario of a flight by hand, to give to `Replay::start`: the player's ship, where `startPlay` would put it,
/// for the longest time that a scenario can last.
[[nodiscard]] Scenario scenarioOfPlay(const Project& project, const CollisionLevel& level, const Pose& camera = {},
                                      bool fromCamera = false);

} // namespace trichord
