#include "core/sim/play.h"

#include "core/base/text.h"
#include "core/model/aircraft_figures.h"
#include "core/model/entity_classes.h"
#include "core/model/project_settings.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/loadout.h"
#include "core/sim/weapons/pickups.h"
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

/// A key of one of our classes. One that cannot be read has its default, and validation names it.
template <typename T>
T keyOf(const Entity& entity, std::string_view classname, std::string_view key) {
    const Field& field = *findEntityClass(classname)->find(key);
    return entityValue(entity, field).value_or(field.defaultValue).as<T>();
}

/// What an entity's keys say of a robot or a ship, but for its row.
Spawn spawnOf(ActorKind kind, EntityId id, const Entity& entity) {
    Spawn spawn{.kind = kind, .pose = poseOf(entity), .entity = id};
    spawn.start = {keyOf<double>(entity, "robot", "damage"), keyOf<bool>(entity, "robot", "alert"),
                   keyOf<bool>(entity, "robot", "frightened")};
    if (kind == ActorKind::Ship && keyOf<bool>(entity, "ship", "bot")) {
        spawn.bot = BotSettings{.aimError = keyOf<double>(entity, "ship", "aim_error")};
    }
    if (kind == ActorKind::Ship || entity.number("team")) {
        spawn.team = keyOf<std::int64_t>(entity, "ship", "team");
    }
    return spawn;
}

/// Makes it an aircraft that stands on the ground, or that cruises with its gear up.
void boardAircraft(Spawn& spawn, const Tables& tables, double knots) {
    spawn.aircraft = true;
    spawn.onGround = knots <= 0;
    spawn.airspeed = knots;
    const Table& table = *tables.table(AircraftRow::kTable);
    const std::size_t row = spawn.row.empty() ? 0 : table.indexOf(spawn.row).value_or(table.size());
    if (knots > 0 && row < table.size()) {
        const double share = cruiseThrustOf(static_cast<const AircraftRow&>(*table.rows()[row]), knots * kKnot);
        spawn.controls = {.thrust = std::round(100 * share), .gearUp = 1};
    }
}

const Entity* playerStartEntity(const CompiledLevel& level) {
    for (const std::string_view prefix : {"info_player_start", "info_player_"}) {
        for (const auto& [id, entity] : level.entities) {
            const std::string classname = lowercase(entity.classname());
            const bool matches = prefix.ends_with('_') ? classname.starts_with(prefix) : classname == prefix;
            if (matches && !classname.ends_with("intermission")) {
                return &entity;
            }
        }
    }
    return nullptr;
}

Result<> placeMapped(World& world, EntityId id, const Entity& entity, const RobotClass& mapping) {
    if (!mapping.pickup.name.empty()) {
        // Another game's items lie on the floor.
        const Vec3 origin = poseOf(entity).position;
        const auto row = world.tables().find<PickupRow>(mapping.pickup.name);
        const auto clear = row ? world.level().clearPlaceNear(origin, world.scaled(row->size), Mover::Shot) : origin;
        return placePickup(world, mapping.pickup.name, clear.value_or(origin));
    }
    const bool isShip = !mapping.ship.name.empty();
    Spawn spawn = spawnOf(isShip ? ActorKind::Ship : ActorKind::Robot, id, entity);
    const Table& robots = *world.tables().table(RobotRow::kTable);
    spawn.row = isShip ? mapping.ship.name : mapping.robot.name;
    if (spawn.row.empty() && robots.size() > 0) {
        spawn.row = robots.rows()[0]->name;
    }
    if (const auto row = isShip ? nullptr : world.tables().find<RobotRow>(spawn.row)) {
        spawn.pose.position = standingPlace(world.level(), spawn.pose.position, world.scaled(row->size));
        // These keys mean other things to other games, so a still target does without them.
        if (!row->thinks()) {
            spawn.start = {};
            spawn.team.reset();
        }
    }
    return world.spawn(spawn).map([](ActorId) {});
}

Result<> placeEntity(World& world, EntityId id, const Entity& entity) {
    const std::string classname = lowercase(entity.classname());
    const RobotClass* mapping = world.rules().robotClassOf(classname);
    const bool isAircraft = classname == "aircraft" && mapping == nullptr;
    if (classname == "robot" || classname == "ship" || isAircraft) {
        Spawn spawn = spawnOf(classname == "robot" ? ActorKind::Robot : ActorKind::Ship, id, entity);
        spawn.row = entity.get(classname);
        spawn.name = entity.get("targetname");
        if (isAircraft) {
            boardAircraft(spawn, world.tables(), keyOf<double>(entity, "aircraft", "airspeed"));
        }
        return world.spawn(spawn).map([](ActorId) {});
    }
    return mapping != nullptr ? placeMapped(world, id, entity, *mapping) : Result<>();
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
    return {onTerrainOf(std::make_shared<CollisionLevel>(std::move(level)), project), project.tables,
            project.settings->rules};
}

std::optional<Pose> playerStart(const CompiledLevel& level) {
    const Entity* start = playerStartEntity(level);
    return start != nullptr ? std::optional(poseOf(*start)) : std::nullopt;
}

Spawn playerSpawn(const Project& project, const CompiledLevel& level, const std::optional<Pose>& camera) {
    const Entity* start = playerStartEntity(level);
    Spawn spawn{.row = project.settings->rules.playerShip.name,
                .pose = camera.value_or(start != nullptr ? poseOf(*start) : Pose()),
                .name = "Player"};
    if (start == nullptr || trimmed(start->get("aircraft")).empty()) {
        return spawn;
    }
    spawn.row = trimmed(start->get("aircraft"));
    auto knots = keyOf<double>(*start, "aircraft", "airspeed");
    if (const auto row = project.tables.find<AircraftRow>(spawn.row); row && camera && knots <= 0) {
        knots = cruiseKnotsOf(*row);
    }
    boardAircraft(spawn, project.tables, knots);
    return spawn;
}

void spawnLevelRobots(World& world) {
    for (const auto& [id, entity] : world.level().compiled().entities) {
        if (const Result<> placed = placeEntity(world, id, entity); !placed) {
            Actor absent{poseOf(entity)};
            absent.name = fmt::format("{} at {}", entity.classname(), formatVector(absent.position));
            world.report(EventKind::Problem, absent, "is left out: " + placed.error().message);
        }
    }
}

Result<Play> startPlay(const Project& project, std::shared_ptr<const CompiledLevel> level, const Pose& camera,
                       bool fromCamera) {
    World world(worldSetup(project, std::move(level)));
    const CompiledLevel& compiled = world.level().compiled();
    const bool useCamera = (fromCamera && world.level().isInside(camera.position)) || !playerStart(compiled);
    const auto player = world.spawn(playerSpawn(project, compiled, useCamera ? std::optional(camera) : std::nullopt));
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
    const auto projectile = projectileOf(world, *actor, primaryModeOf(actor->ship.controls));
    Hud hud{.speed = glm::length(actor->velocity),
            .shields = std::max(actor->shields(), 0.0),
            .afterburner = actor->ship.tank / ShipState::kFullTank,
            .weapon = projectile ? (*projectile)->name : "No weapon",
            .lock = "No target"};
    describeLock(world, *actor, hud);
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        hud.enemiesLeft +=
            body.team != actor->team && (body.kind == ActorKind::Ship || body.robotRow().isTarget()) ? 1 : 0;
    }
    hud.fullShields = actor->fullShields();
    hud.energy = actor->ship.energy;
    hud.armour = armourOf(*actor);
    hud.tank = actor->ship.tank;
    hud.cloak = std::max(0.0, toSeconds(actor->vitals.cloakedUntil - world.time()));
    hud.launcher = launcherReadout(world, *actor);
    hud.selectedLauncher = actor->arms.selected;
    hud.launcherCount = actor->arms.launchers.size();
    if (const Actor* examined = world.find(hud.launcher.examined)) {
        hud.targetHealth = {examined->name, std::max(examined->shields(), 0.0), examined->fullShields()};
    }
    return hud;
}

} // namespace trichord
