#include "core/sim/play.h"

#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/pursuit.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// How far Quake drops a monster to find its floor, in level units.
constexpr double kLongestDrop = 256;

Pose poseOf(const Entity& entity) {
    const double yaw = entity.number("angle").value_or(entity.vector("angles").value_or(Vec3(0)).y);
    return {entity.vector("origin").value_or(Vec3(0)), Orientation::fromAngles(yaw)};
}

/// Where a sphere rests on the floor below a monster's origin, which is about 24 units above its feet.
Vec3 standingPlace(const CollisionLevel& level, const Vec3& origin, double radius) {
    const Vec3 start = level.clearPlaceNear(origin, radius, Mover::Shot).value_or(origin);
    const Vec3 drop{0, 0, -kLongestDrop};
    const auto floor = level.sweep(start, drop, radius, Mover::Body);
    return floor ? start + drop * floor->fraction : start;
}

void describeLock(const World& world, const Actor& ship, Hud& hud) {
    for (const ActorId id : world.shots()) {
        const ShotState& shot = world.find(id)->shot;
        if (const Actor* target = world.find(shot.guidance.target); target != nullptr && shot.shooter == ship.id) {
            hud.target = target->id;
            hud.lock = "Locked: " + target->name;
        }
    }
    const auto preview = hud.target ? std::nullopt : previewShot(world, ship);
    if (!preview) {
        return;
    }
    const Actor& shot = preview->shot;
    if (const Actor* target = world.find(preview->target)) {
        hud.target = target->id;
        hud.lock = "Will lock: " + target->name;
    } else if (const Actor* quarry = likeliestQuarry(world, shot);
               quarry != nullptr && world.level().lineIsClear(shot.position, quarry->position)) {
        hud.lock = fmt::format("{}: {}", quarry->name, describe(preview->law->judge(world, shot, *quarry)));
    }
}

} // namespace

WorldSetup worldSetup(const Project& project, std::shared_ptr<const CompiledLevel> level) {
    return {std::make_shared<CollisionLevel>(std::move(level)), project.tables, project.settings->rules};
}

std::optional<Pose> playerStart(const CompiledLevel& level) {
    for (const std::string_view prefix : {"info_player_start", "info_player_"}) {
        for (const auto& [id, entity] : level.entities) {
            const std::string classname = lowercase(entity.classname());
            const bool matches = prefix.ends_with('_') ? classname.starts_with(prefix) : classname == prefix;
            if (matches && !classname.ends_with("intermission")) {
                return poseOf(entity);
            }
        }
    }
    return std::nullopt;
}

void spawnLevelRobots(World& world) {
    for (const auto& [id, entity] : world.level().compiled().entities) {
        Spawn spawn{.kind = ActorKind::Robot, .pose = poseOf(entity), .entity = id};
        if (equalsIgnoringCase(entity.classname(), "robot")) {
            spawn.row = entity.get("robot");
            spawn.name = entity.get("targetname");
        } else if (const RobotClass* mapping = world.rules().robotClassOf(entity.classname())) {
            const Table& robots = *world.tables().table(RobotRow::kTable);
            spawn.row = mapping->robot.name.empty() && robots.size() > 0 ? robots.rows()[0]->name : mapping->robot.name;
            if (const auto row = world.tables().find<RobotRow>(spawn.row)) {
                spawn.pose.position = standingPlace(world.level(), spawn.pose.position, world.scaled(row->size));
            }
        } else {
            continue;
        }
        if (const auto spawned = world.spawn(spawn); !spawned) {
            Actor absent{spawn.pose};
            absent.name = fmt::format("{} at {}", entity.classname(), formatVector(spawn.pose.position));
            world.report(EventKind::Problem, absent, "is left out: " + spawned.error().message);
        }
    }
}

Result<Play> startPlay(const Project& project, std::shared_ptr<const CompiledLevel> level, const Pose& camera,
                       bool fromCamera) {
    World world(worldSetup(project, std::move(level)));
    const bool useCamera = fromCamera && world.level().isInside(camera.position);
    const Pose pose = useCamera ? camera : playerStart(world.level().compiled()).value_or(camera);
    const auto player = world.spawn({.row = world.rules().playerShip.name, .pose = pose, .name = "Player"});
    if (!player) {
        return fail("Cannot play: " + player.error().message);
    }
    spawnLevelRobots(world);
    return Play{std::move(world), *player};
}

std::optional<Hud> hudOf(const World& world, ActorId ship) {
    const Actor* actor = world.find(ship);
    if (actor == nullptr || actor->kind != ActorKind::Ship) {
        return std::nullopt;
    }
    const auto projectile = projectileOf(world, *actor, 0);
    Hud hud{.speed = glm::length(actor->velocity),
            .shields = std::max(actor->shields(), 0.0),
            .afterburner = actor->ship.tank / ShipState::kFullTank,
            .weapon = projectile ? (*projectile)->name : "No weapon",
            .lock = "No target"};
    describeLock(world, *actor, hud);
    for (const ActorId id : world.bodies()) {
        hud.enemiesLeft += world.find(id)->team != actor->team ? 1 : 0;
    }
    return hud;
}

} // namespace trichord
