#pragma once

#include "core/model/rules.h"
#include "core/model/tables.h"
#include "core/sim/collision/collision_level.h"
#include "core/sim/events.h"
#include "core/sim/guidance/guidance.h"
#include "core/sim/machinery/machinery_state.h"
#include "core/sim/robots/start_state.h"
#include "core/sim/sphere_index.h"
#include "core/sim/weapons/battlefield.h"

#include <deque>

namespace trichord {

class Armoury;

inline constexpr std::int64_t kDescentStepHz = 60;
inline constexpr std::int64_t kPlayerTeam = 0;
inline constexpr std::int64_t kRobotTeam = 1;

struct WorldSetup {
    /// Null is empty space.
    std::shared_ptr<const CollisionLevel> level;
    Tables tables = defaultTables();
    Rules rules;
    std::shared_ptr<const GuidanceRegistry> guidance = GuidanceRegistry::builtIn();
    std::uint64_t seed = 1;
    std::int64_t stepHz = kDescentStepHz;
    /// Makes even the default `stepHz` override Forsaken's rate, as any other does.
    bool stepHzGiven = false;
    /// From 0 to 0.9: each frame is up to this share longer or shorter, by the seed.
    double frameJitter = 0;
};

struct Spawn {
    ActorKind kind = ActorKind::Ship;
    /// Empty means the table's first.
    std::string row;
    Pose pose;
    Vec3 velocity{0};
    /// Empty means the row's name and a number.
    std::string name;
    /// By default, a ship is in the player's and a robot in its row's.
    std::optional<std::int64_t> team;
    EntityId entity;
    StartState start;
    /// The bot flies the ship.
    std::optional<BotSettings> bot;
    /// Makes a ship an aircraft, whose `row` is in that table.
    bool aircraft = false;
    /// An aircraft begins on its wheels, on whatever is below its position.
    bool onGround = false;
    /// Knots along an aircraft's nose, added to `velocity`.
    double airspeed = 0;
    /// What a ship holds until it is told otherwise.
    Controls controls;

    /// The table that `row` is in.
    [[nodiscard]] std::string_view table() const;
};

/// The whole state of a simulation, as a value: a copy runs on independently and gives the same results.
class World {
public:
    explicit World(WorldSetup setup = {});

    // Each of these applies from the next step.
    void setTables(const Tables& tables);
    void setRules(const Rules& rules);
    void setGuidance(std::shared_ptr<const GuidanceRegistry> guidance);
    /// Actors that the new walls overlap are moved clear.
    void setLevel(std::shared_ptr<const CollisionLevel> level);
    /// They hold until changed. Does nothing unless the id is a living ship's.
    void setControls(ActorId ship, const Controls& controls);

    /// A ship or robot that overlaps a wall is moved clear.
    [[nodiscard]] Result<ActorId> spawn(const Spawn& spawn);

    void step();
    /// Takes every step that ends by then.
    void advanceTo(Nanoseconds time);
    [[nodiscard]] Nanoseconds time() const { return m_time; }
    [[nodiscard]] Nanoseconds nextStepTime() const { return m_nextTime; }
    /// The time that events and new actors get. Within a step, weapons set it to their own exact times.
    [[nodiscard]] Nanoseconds now() const { return std::max(m_time, m_moment); }

    /// Null once the actor is gone. Valid until then.
    [[nodiscard]] const Actor* find(ActorId id) const {
        const Slot* slot = id.slot < m_slots.size() ? &m_slots[id.slot] : nullptr;
        return slot != nullptr && slot->alive && slot->actor.id == id ? &slot->actor : nullptr;
    }
    /// Ships and robots, oldest first.
    [[nodiscard]] const std::vector<ActorId>& bodies() const { return m_bodies; }
    [[nodiscard]] const std::vector<ActorId>& shots() const { return m_shots; }
    [[nodiscard]] const std::vector<Explosion>& explosions() const { return m_explosions; }
    /// The shots fired, alarms raised and damage dealt in the step before.
    [[nodiscard]] const StepLog& lastStep() const { return m_battlefield.lastStep; }
    [[nodiscard]] const Battlefield& battlefield() const { return m_battlefield; }

    // The broad phase. Each visits, oldest first, all that come within `radius` during the step under way, and some
    // that come near. The visitor may remove actors.
    using ActorVisitor = FunctionRef<void(const Actor&)>;
    void bodiesNear(const Vec3& point, double radius, ActorVisitor visit) const {
        bodiesAlong(point, Vec3(0), radius, visit);
    }
    void bodiesAlong(const Vec3& from, const Vec3& delta, double radius, ActorVisitor visit) const;
    /// The bodies of every other team.
    void enemiesNear(const Vec3& point, double radius, std::int64_t team, ActorVisitor visit) const;
    void shootableShotsAlong(const Vec3& from, const Vec3& delta, double radius, ActorVisitor visit) const;

    /// The events since the last call, in order.
    [[nodiscard]] std::vector<Event> takeEvents();
    /// Covers all of the state that affects later steps; not the tables, the rules or the level.
    [[nodiscard]] std::uint64_t stateHash() const;

    [[nodiscard]] const CollisionLevel& level() const { return m_level; }
    /// The level as it was built, with nothing moved.
    [[nodiscard]] const std::shared_ptr<const CollisionLevel>& sharedLevel() const { return m_setup.level; }
    [[nodiscard]] const MachineryState& machinery() const { return m_machinery; }
    /// The world's step rate if it was chosen, or else a ruleset's own.
    [[nodiscard]] std::int64_t rateInPlaceOf(std::int64_t own) const {
        return m_setup.stepHzGiven || m_setup.stepHz != kDescentStepHz ? m_setup.stepHz : own;
    }
    /// When a frame begins at that rate, with the world's jitter.
    [[nodiscard]] Nanoseconds timeOfFrame(std::int64_t frame, std::int64_t rate) const;
    [[nodiscard]] const Tables& tables() const { return m_setup.tables; }
    [[nodiscard]] const Rules& rules() const { return m_setup.rules; }
    [[nodiscard]] const GuidanceRegistry& guidance() const { return *m_setup.guidance; }
    [[nodiscard]] const Armoury& armoury() const { return *m_armoury; }
    /// Converts a length, speed or force from Descent's units to the level's. Nothing else applies the scale.
    [[nodiscard]] double scaled(double descentUnits) const { return descentUnits * m_setup.rules.descentScale; }

    // For the rules that a step runs.
    [[nodiscard]] Actor* edit(ActorId id);
    [[nodiscard]] CollisionLevel& editLevel() { return m_level; }
    [[nodiscard]] MachineryState& editMachinery() { return m_machinery; }
    [[nodiscard]] Battlefield& battlefield() { return m_battlefield; }
    void setMoment(Nanoseconds moment) { m_moment = moment; }
    /// Gives the actor its id, its random stream and, if it has none, a name.
    Actor& add(Actor actor);
    /// Its memory is not used again before the step ends.
    void remove(ActorId id);
    void addExplosion(Explosion explosion);
    Event& report(EventKind kind, const Actor& actor, std::string message, const Actor* other = nullptr);

private:
    struct Slot {
        bool alive = false;
        Actor actor;
    };

    [[nodiscard]] Nanoseconds timeOfStep(std::int64_t step) const;
    void refreshRows();
    // These are in world_shots.cpp.
    void prepareShot(Actor& shot);
    void listShot(const Actor& shot);
    void addToIndex(SphereIndex& index, const Actor& actor) const;
    void reindex();
    void finishWeaponStep();
    void moveClearOfWalls(Actor& actor);

    WorldSetup m_setup;
    CollisionLevel m_level;
    MachineryState m_machinery;
    std::shared_ptr<const Armoury> m_armoury;
    Battlefield m_battlefield;
    SphereIndex m_bodyIndex;
    SphereIndex m_shootableIndex;
    std::int64_t m_steps = 0;
    Nanoseconds m_time = 0;
    Nanoseconds m_nextTime = 0;
    Nanoseconds m_moment = 0;
    /// A deque, so that adding an actor moves no other.
    std::deque<Slot> m_slots;
    std::vector<std::uint32_t> m_freeSlots;
    std::vector<std::uint32_t> m_freedInStep;
    std::vector<ActorId> m_bodies;
    std::vector<ActorId> m_shots;
    std::uint64_t m_spawned = 0;
    std::map<std::string, int, std::less<>> m_nameCounts;
    std::vector<Explosion> m_explosions;
    std::vector<Event> m_events;
};

} // namespace trichord
