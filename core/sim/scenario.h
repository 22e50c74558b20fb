#pragma once

#include "core/sim/expect/expectation.h"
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
    /// The seed moves its start by up to this much either way on each axis, and turns it by up to so many degrees.
    Vec3 scatter{0};
    double yawScatter = 0;
    /// In place of its row's amounts of these kinds.
    std::vector<AmmoAmount> ammo;
    /// In order of time.
    std::vector<ControlChange> controls;
    Place place;
    /// As in the file, so that saving keeps its spelling and its unknown keys.
    ValueRecord written;
};

struct ScenarioPickup {
    static const Schema& schema();

    Ref<PickupRow> pickup;
    Vec3 position{0};
    ValueRecord unknown;
};

struct Scenario {
    std::string description;
    /// The tables and rules, with the scenario's own changes, and its level.
    Project project;
    /// The project without those changes. Saving writes the difference.
    Project base;
    /// Otherwise the world is empty space.
    bool hasLevel = false;
    bool levelRobots = true;
    double seconds = 5;
    std::uint64_t seed = 1;
    std::int64_t stepHz = kDescentStepHz;
    /// Makes even the default rate override Forsaken's.
    bool stepHzGiven = false;
    double frameJitter = 0;
    std::vector<ScenarioActor> actors;
    std::vector<ScenarioPickup> pickups;
    std::vector<Expectation> expectations;
    /// Whose shots an outcome counts, and at whom. Empty means the first ship, and all its enemies.
    std::string shooter;
    std::string target;
    std::shared_ptr<const GuidanceRegistry> guidance = GuidanceRegistry::builtIn();
    /// As in the file.
    ValueRecord written;
};

/// The faults of its project, and guidance laws that do not exist.
[[nodiscard]] Diagnostics validate(const Scenario& scenario);

/// Gives the world the changes from `next` on that are due before its next step, and moves `next` past them.
void applyControlsDue(World& world, ActorId actor, std::span<const ControlChange> changes, std::size_t& next);

/// A scenario under way. Like its world, it is a value.
class ScenarioRun {
public:
    /// `level` is `scenario.project.level` compiled, or null if there is none.
    [[nodiscard]] static Result<ScenarioRun> start(const Scenario& scenario,
                                                   std::shared_ptr<const CompiledLevel> level);
    /// The same on a level that is already indexed, which is far quicker for many runs.
    [[nodiscard]] static Result<ScenarioRun> startIn(const Scenario& scenario,
                                                     std::shared_ptr<const CollisionLevel> level);

    /// Applies the controls that are due and takes a step. It may go on past the end.
    void step();
    /// Takes every step that ends by then.
    void advanceTo(Nanoseconds time);
    [[nodiscard]] bool finished() const { return m_world.nextStepTime() > m_end; }

    [[nodiscard]] World& world() { return m_world; }
    [[nodiscard]] const World& world() const { return m_world; }
    /// The first ship, if any.
    [[nodiscard]] ActorId player() const { return m_player; }
    /// For each of the scenario's actors.
    [[nodiscard]] const std::vector<ActorId>& actors() const { return m_actors; }

private:
    struct Script {
        ActorId actor;
        std::vector<ControlChange> changes;
        std::size_t next = 0;
    };

    ScenarioRun(World world, Nanoseconds end) : m_world(std::move(world)), m_end(end) {}

    World m_world;
    Nanoseconds m_end;
    ActorId m_player;
    std::vector<ActorId> m_actors;
    std::vector<Script> m_scripts;
};

struct YawAndPitch {
    double yaw = 0;
    double pitch = 0;
};
/// In degrees, rounded to a millionth, so that `Orientation::fromAngles` and this undo each other. Bank is dropped.
[[nodiscard]] YawAndPitch yawAndPitchOf(const Orientation& orientation);

} // namespace trichord
