#include "core/sim/scenario.h"

#include "core/base/math.h"
#include "core/sim/aircraft/instruments.h"
#include "core/sim/weapons/loadout.h"
#include "core/sim/weapons/pickups.h"
#include "core/sim/weapons/pursuit.h"
#include "core/sim/weapons/shot_end.h"

namespace trichord {
namespace {

constexpr int kScatterTries = 32;
/// Keeps these streams apart from the actors' own.
constexpr std::uint64_t kScatterStream = 0x5ca77e5ca77e5ca7;

/// A place that cannot be seen from the written one may be in another room or in a wall, so it is drawn again.
Pose scatteredPose(const ScenarioActor& actor, Pose pose, const CollisionLevel& level, Random random) {
    if (actor.yawScatter != 0) {
        const auto [yaw, pitch] = yawAndPitchOf(pose.orientation);
        const double roll = actor.spawn.aircraft ? attitudeOf(pose.orientation).roll : 0;
        pose.orientation = orientationOf({yaw + random.uniform(-actor.yawScatter, actor.yawScatter), pitch, roll});
    }
    for (int tries = 0; actor.scatter != Vec3(0) && tries < kScatterTries; ++tries) {
        Vec3 place = pose.position;
        for (int axis = 0; axis < 3; ++axis) {
            place[axis] += random.uniform(-actor.scatter[axis], actor.scatter[axis]);
        }
        if (level.lineIsClear(pose.position, place)) {
            return {place, pose.orientation};
        }
    }
    return pose;
}

} // namespace

YawAndPitch yawAndPitchOf(const Orientation& orientation) {
    const auto rounded = [](double radians) { return std::round(math::degrees(radians) * 1e6) / 1e6 + 0.0; };
    const Vec3& nose = orientation.forward;
    const double level = std::sqrt(nose.x * nose.x + nose.y * nose.y);
    // Straight up or down, only the wings show the yaw.
    const double yaw =
        level > 1e-9 ? math::atan2(nose.y, nose.x) : math::atan2(orientation.right.x, -orientation.right.y);
    return {rounded(yaw), rounded(math::atan2(nose.z, level))};
}

void applyControlsDue(World& world, ActorId actor, std::span<const ControlChange> changes, std::size_t& next) {
    // Step times are rounded down to whole nanoseconds, and changes to the nearest.
    for (; next < changes.size() && changes[next].at <= world.time() + 1; ++next) {
        world.setControls(actor, changes[next].controls);
    }
}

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
    return startIn(scenario, std::make_shared<CollisionLevel>(std::move(level)));
}

Result<ScenarioRun> ScenarioRun::startIn(const Scenario& scenario, std::shared_ptr<const CollisionLevel> level) {
    WorldSetup setup = worldSetup(scenario.project, nullptr);
    setup.level = onTerrainOf(std::move(level), scenario.project);
    setup.guidance = scenario.guidance;
    setup.seed = scenario.seed;
    setup.stepHz = scenario.stepHz;
    setup.stepHzGiven = scenario.stepHzGiven;
    setup.frameJitter = scenario.frameJitter;
    ScenarioRun run(World(std::move(setup)), toNanoseconds(scenario.seconds));
    const Pose start = playerStart(run.m_world.level().compiled()).value_or(Pose());
    for (const ScenarioActor& actor : scenario.actors) {
        Spawn spawn = actor.spawn;
        if (actor.atPlayerStart) {
            spawn.pose.position = start.position;
            spawn.onGround |= spawn.airspeed == 0 && spawn.velocity == Vec3(0);
        }
        if (actor.facingAsPlayerStart) {
            spawn.pose.orientation = start.orientation;
        }
        const Random random{mixBits(mixBits(scenario.seed ^ kScatterStream) + run.m_actors.size())};
        spawn.pose = scatteredPose(actor, spawn.pose, run.m_world.level(), random);
        const auto id = run.m_world.spawn(spawn);
        if (!id) {
            return fail(id.error().message, actor.place);
        }
        if (!run.m_player && spawn.kind == ActorKind::Ship) {
            run.m_player = *id;
        }
        run.m_actors.push_back(*id);
        if (Actor* body = run.m_world.edit(*id)) {
            for (const AmmoAmount& given : actor.ammo) {
                addAmmo(*body, given.ammo.name, given.amount - ammoOf(*body, given.ammo.name));
            }
        }
        if (!actor.controls.empty()) {
            run.m_scripts.push_back({*id, actor.controls});
        }
    }
    for (const ScenarioPickup& item : scenario.pickups) {
        if (const Result<> placed = placePickup(run.m_world, item.pickup.name, item.position); !placed) {
            return fail(placed.error());
        }
    }
    if (scenario.levelRobots) {
        spawnLevelRobots(run.m_world);
    }
    return run;
}

void ScenarioRun::step() {
    for (Script& script : m_scripts) {
        applyControlsDue(m_world, script.actor, script.changes, script.next);
    }
    const bool wasFinished = finished();
    m_world.step();
    if (finished() && !wasFinished) {
        for (const ActorId id : m_world.shots()) {
            if (const Actor* shot = m_world.find(id); shot != nullptr && missIsWorthReporting(*shot)) {
                reportMiss(m_world, *shot, EventKind::InFlight, "ran out of scenario time");
            }
        }
    }
}

void ScenarioRun::advanceTo(Nanoseconds time) {
    while (m_world.nextStepTime() <= time) {
        step();
    }
}

} // namespace trichord
