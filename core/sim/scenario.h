#pragma once

#include "core/sim/play.h"

namespace trichord {

struct ControlChange {
    Nanoseconds at = 0;
    Controls controls;
};

struct ScenarioActor {
    Spawn spawn;
    /// Takes the position, and also the facing, from the level's start point.
    bool atPlayerStart = false;
    bool facingAsPlayerStart = false;
    /// In order of time.
    std::vector<ControlChange> controls;
    Place place;
};

struct Scenario {
    std::string description;
    /// The tables and rules, with the scenario's own changes, and its level.
    Project project;
    /// Otherwise the world is empty space.
    bool hasLevel = false;
    bool levelRobots = true;
    double seconds = 5;
    std::uint64_t seed = 1;
    std::int64_t stepHz = kDescentStepHz;
    std::vector<ScenarioActor> actors;
    std::shared_ptr<const GuidanceRegistry> guidance = GuidanceRegistry::builtIn();
};

/// The faults of its project, and guidance laws that do not exist.
[[nodiscard]] Diagnostics validate(const Scenario& scenario);

/// A scenario under way. Like its world, it is a value.
class ScenarioRun {
public:
    /// `level` is `scenario.project.level` compiled, or null if there is none.
    [[nodiscard]] static Result<ScenarioRun> start(const Scenario& scenario,
                                                   std::shared_ptr<const CompiledLevel> level);

    /// Applies the controls that are due and takes a step. It may go on past the end.
    void step();
    /// Takes every step that ends by then.
    void advanceTo(Nanoseconds time);
    [[nodiscard]] bool finished() const { return m_world.nextStepTime() > m_end; }

    [[nodiscard]] World& world() { return m_world; }
    [[nodiscard]] const World& world() const { return m_world; }
    /// The first ship, if any.
    [[nodiscard]] ActorId player() const { return m_player; }

private:
    struct Cue {
        ActorId actor;
        ControlChange change;
    };

    ScenarioRun(World world, Nanoseconds end) : m_world(std::move(world)), m_end(end) {}

    World m_world;
    Nanoseconds m_end;
    ActorId m_player;
    std::vector<Cue> m_cues;
    std::size_t m_nextCue = 0;
};

} // namespace trichord
