#include "core/sim/weapons/launcher.h"

#include "core/sim/flight/motion.h"
#include "core/sim/flight/ship.h"
#include "core/sim/weapons/pursuit.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr Nanoseconds kMillisecond = kSecond / 1000;
/// Of the shooter's sideways and vertical speed, as in Descent 3.
constexpr double kInheritedDrift = 0.1;

Result<FiringMode> modeOf(const World& world, const Actor& ship, std::size_t mode) {
    const auto& launchers = ship.shipRow().launchers;
    const double selected = ship.ship.controls.weapon;
    if (launchers.empty()) {
        return fail(fmt::format("ships, row \"{}\" lists no launchers", ship.row->name));
    }
    if (selected < 0 || selected >= static_cast<double>(launchers.size())) {
        return fail(fmt::format("there is no weapon {}: the ship has {}, counted from 0", selected, launchers.size()));
    }
    const std::string& name = launchers[static_cast<std::size_t>(selected)].name;
    const auto launcher = world.tables().find<LauncherRow>(name);
    if (!launcher) {
        return fail(describeMissingRow(world.tables(), LauncherRow::kTable, name));
    }
    if (mode >= launcher->modes.size()) {
        return fail(fmt::format("{} has no {} mode", launcher->name, mode == 0 ? "primary" : "secondary"));
    }
    return launcher->modes[mode];
}

void moveUpToWall(const World& world, Actor& shot, const Vec3& delta) {
    const auto contact = world.level().sweep(shot.position, delta, shot.radius, Mover::Shot);
    shot.position += delta * (contact ? contact->fraction : 1);
}

Actor shotFrom(const World& world, const Actor& ship, const std::shared_ptr<const ProjectileRow>& row) {
    const Vec3& nose = ship.orientation.forward;
    Actor shot{{ship.position, ship.orientation}};
    shot.kind = ActorKind::Shot;
    shot.row = row;
    shot.team = ship.team;
    shot.radius = world.scaled(row->size);
    shot.shot.shooter = ship.id;
    shot.velocity = nose * world.scaled(row->speed);
    if (row->inheritsVelocity) {
        const double ahead = glm::dot(ship.velocity, nose);
        shot.velocity += nose * std::max(ahead, 0.0) + (ship.velocity - nose * ahead) * kInheritedDrift;
    }
    moveUpToWall(world, shot, nose * wallRadius(ship));
    return shot;
}

} // namespace

Result<std::shared_ptr<const ProjectileRow>> projectileOf(const World& world, const Actor& ship, std::size_t mode) {
    const auto found = modeOf(world, ship, mode);
    if (!found) {
        return fail(found.error());
    }
    if (auto row = world.tables().find<ProjectileRow>(found->projectile.name)) {
        return row;
    }
    return fail(describeMissingRow(world.tables(), ProjectileRow::kTable, found->projectile.name));
}

void runLauncher(World& world, Actor& ship, double seconds) {
    ShipState& state = ship.ship;
    const std::optional<std::size_t> tapped = std::exchange(ship.arms.tappedMode, std::nullopt);
    if (!tapped && state.controls.fire <= 0 && state.controls.fireSecondary <= 0) {
        return;
    }
    const std::size_t mode = tapped.value_or(state.controls.fire > 0 ? 0 : 1);
    const auto row = projectileOf(world, ship, mode);
    if (!row) {
        if (tapped) {
            world.report(EventKind::Problem, ship, "cannot fire: " + row.error().message);
        }
        return;
    }
    const Nanoseconds now = world.time();
    const Nanoseconds ready =
        ship.arms.lastShot ? *ship.arms.lastShot + modeOf(world, ship, mode)->reloadTime * kMillisecond : now;
    if (now < ready) {
        return;
    }
    // A held trigger counts from when the reload ended, so the rate of fire does not depend on the step.
    ship.arms.lastShot = !tapped && now - ready < toNanoseconds(seconds) ? ready : now;

    Actor& shot = world.add(shotFrom(world, ship, *row));
    shot.shot.trail.push_back(shot.position);
    beginPursuit(world, shot);
    world.report(EventKind::Fired, ship, "fired " + shot.name, &shot);
    if (const auto known = world.guidance().check(**row); !known) {
        world.report(EventKind::Problem, shot, "cannot home: " + known.error().message);
    }
}

std::optional<ShotPreview> previewShot(const World& world, const Actor& ship) {
    const auto found = projectileOf(world, ship, 0);
    const GuidanceLaw* law = found ? world.guidance().find((*found)->guidance) : nullptr;
    if (law == nullptr || (*found)->thrustTime <= law->startDelay()) {
        return std::nullopt;
    }
    const ProjectileRow& row = **found;
    Actor shot = shotFrom(world, ship, *found);
    const Vec3 thrust = shot.orientation.forward * world.scaled(row.fullThrust);
    moveUpToWall(world, shot,
                 moveAgainstDrag(shot.velocity, thrust, {row.mass, row.drag}, law->startDelay()).displacement);
    const ActorId target = law->chooseTarget(world, shot);
    return ShotPreview{std::move(shot), law, target};
}

} // namespace trichord
