#pragma once

#include "core/base/progress.h"
#include "core/sim/scenario.h"

namespace trichord {

/// How one run went for its shooter.
struct Outcome {
    std::int64_t shots = 0;
    /// Of those shots, how many hurt a target, directly or by splash.
    std::int64_t hits = 0;
    double damageDealt = 0;
    double damageTaken = 0;
    std::int64_t kills = 0;
    /// In seconds from the start.
    std::optional<double> firstHit;
    std::optional<double> firstKill;
    /// The least by which a shot missed, in level units.
    std::optional<double> nearestMiss;
    /// Whether any target took fright.
    bool fled = false;
    bool shooterDestroyed = false;

    bool operator==(const Outcome&) const = default;
};

/// Who shoots and who is shot at, by the scenario's `shooter` and `target`.
class Sides {
public:
    /// `run` has not yet stepped.
    Sides(const Scenario& scenario, const ScenarioRun& run);

    [[nodiscard]] const std::vector<ActorId>& shooters() const { return m_shooters; }
    [[nodiscard]] const std::vector<ActorId>& targets() const { return m_targets; }
    [[nodiscard]] Outcome outcomeOf(std::span<const Event> events) const;

private:
    std::vector<ActorId> m_shooters;
    std::vector<ActorId> m_targets;
};

/// "1 of 2 shots hit, for 45 damage; first kill at 1.42 s".
[[nodiscard]] std::string describe(const Outcome& outcome);

struct FinishedRun {
    World world;
    std::vector<Event> events;
    /// One for each expectation.
    std::vector<ExpectationResult> expectations;
    Outcome outcome;
};

/// Runs a scenario to its end, showing the world to `watch` before the first step and after each.
[[nodiscard]] Result<FinishedRun> runToEnd(const Scenario& scenario, std::shared_ptr<const CollisionLevel> level,
                                           const std::function<void(const World&)>& watch = {});

/// The scenario's level, compiled for play, or empty space. A level that leaks can still be flown, so its faults are
/// only warnings.
[[nodiscard]] std::shared_ptr<const CollisionLevel> compileForPlay(const Scenario& scenario, Diagnostics& diagnostics);

} // namespace trichord
