#include "core/sim/weapons/launcher.h"

#include "core/sim/flight/motion.h"
#include "core/sim/flight/ship.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/instant_shot.h"
#include "core/sim/weapons/loadout.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// A control as an index. One that is negative or huge is past the end of any list.
std::size_t indexOfControl(double control) {
    constexpr double kBeyond = 1e9;
    return static_cast<std::size_t>(control < 0 ? kBeyond : std::min(control, kBeyond));
}

const FiringMode& selectedMode(const Actor& ship, std::size_t mode) {
    return selectedLauncher(ship)->row->modes[mode];
}

void moveUpToWall(const World& world, Pose& pose, double radius, const Vec3& delta) {
    const auto contact = world.level().sweep(pose.position, delta, radius, Mover::Shot);
    pose.position += delta * (contact ? contact->fraction : 1);
}

FireOrder orderFromShip(const World& world, const Actor& ship) {
    FireOrder order{.muzzle = ship, .clearance = wallRadius(ship)};
    if (world.now() > world.time()) {
        moveUpToWall(world, order.muzzle, wallRadius(ship), ship.velocity * toSeconds(world.now() - world.time()));
    }
    return order;
}

bool affordsOrReports(World& world, const Actor& ship, const ProjectileRow& row, bool& explained) {
    if (canAfford(ship, row)) {
        return true;
    }
    if (!std::exchange(explained, true)) {
        world.report(EventKind::OutOfAmmo, ship,
                     fmt::format("cannot fire {}: it {}", row.name, describeShortage(ship, row)));
    }
    return false;
}

/// Returns whether a shot left.
bool fireSelected(World& world, Actor& ship, HeldTrigger& trigger, Nanoseconds time, double charge) {
    Armament& arms = ship.arms;
    const ProjectileKit& kit = *projectileAt(ship, arms.selected, trigger.mode);
    world.setMoment(time);
    if (!affordsOrReports(world, ship, *kit.row, trigger.explained)) {
        return false;
    }
    FireOrder order = orderFromShip(world, ship);
    order.charge = charge;
    const ActorId shot = fireProjectile(world, ship, kit, order);
    if (!shot) {
        if (!std::exchange(trigger.explained, true)) {
            Actor swing = draftShot(world, ship, kit, order);
            swing.name = kit.row->name;
            beginPursuit(world, swing);
            reportInstantMiss(world, swing, swing.orientation.forward);
        }
        return false;
    }
    payFor(ship, *kit.row);
    arms.lastShot = arms.launchers[arms.selected].lastShot = time;
    arms.recoilEnds = time + selectedMode(ship, trigger.mode).recoilTime * kMillisecond;
    arms.guided = kit.row->guided ? shot : arms.guided;
    return true;
}

/// A charging mode fires now, if it has begun to charge.
void releaseTrigger(World& world, Actor& ship) {
    std::optional<HeldTrigger> trigger = std::exchange(ship.arms.trigger, std::nullopt);
    if (!trigger || projectileAt(ship, ship.arms.selected, trigger->mode) == nullptr) {
        return;
    }
    const Nanoseconds most = selectedMode(ship, trigger->mode).chargeTime * kMillisecond;
    const Nanoseconds charged = world.time() - firingTimeOf(ship, *trigger);
    if (most > 0 && charged >= 0) {
        fireSelected(world, ship, *trigger, world.time(),
                     static_cast<double>(std::min(charged, most)) / static_cast<double>(most));
    }
}

void fireWhileHeld(World& world, Actor& ship, HeldTrigger& trigger, bool stillHeld) {
    const FiringMode& mode = selectedMode(ship, trigger.mode);
    if (mode.chargeTime > 0 || (mode.spinupTime > 0 && !stillHeld)) {
        return;
    }
    Nanoseconds time = std::max(world.time(), firingTimeOf(ship, trigger));
    while (time < world.nextStepTime() && fireSelected(world, ship, trigger, time, 1) && stillHeld) {
        // With no reload and no recoil, it fires once a step.
        const Nanoseconds next = readyTimeOf(ship, trigger.mode);
        time = next > time ? next : kEndOfTime;
    }
}

/// Returns whether the launcher that the controls ask for is the selected one.
bool switchLauncher(World& world, Actor& ship) {
    Armament& arms = ship.arms;
    const std::size_t wanted = indexOfControl(ship.ship.controls.weapon);
    if (wanted == arms.selected) {
        return true;
    }
    arms.trigger.reset();
    const Nanoseconds start = std::max(world.time(), arms.recoilEnds);
    if (wanted >= arms.launchers.size() || start >= world.nextStepTime()) {
        return false;
    }
    const LauncherKit* old = selectedLauncher(ship);
    arms.selected = wanted;
    // A ship starts with whichever it asks for already raised.
    if (const LauncherKit* next = selectedLauncher(ship); next != nullptr && ship.born < world.time()) {
        arms.switchBegan = start;
        arms.switchEnds = start + ((old != nullptr ? old->row->lowerTime : 0) + next->row->raiseTime) * kMillisecond;
        world.setMoment(start);
        world.report(EventKind::Switched, ship, "switched to " + next->row->name);
    }
    return true;
}

void useAbilities(World& world, Actor& ship) {
    ship.arms.guided = {};
    const LauncherKit* launcher = selectedLauncher(ship);
    if (launcher == nullptr || !listed(launcher->row->abilities, LauncherAbility::Detonate)) {
        return;
    }
    for (const ActorId id : world.shots()) {
        Actor& shot = *world.edit(id);
        if (shot.shot.shooter == ship.id && shot.projectileRow().remote && shot.shot.fate == ShotFate::None) {
            shot.shot.fate = ShotFate::Detonated;
            world.report(EventKind::Detonated, ship, "detonated " + shot.name, &shot);
        }
    }
}

void dropChaff(World& world, Actor& ship) {
    const std::string& name = ship.armedRow().chaff.name;
    const ProjectileKit* kit = world.armoury().projectile(name);
    bool explained = false;
    if (kit == nullptr) {
        world.report(EventKind::Problem, ship,
                     "cannot drop chaff: " + (name.empty()
                                                  ? fmt::format("ships, row \"{}\" names none", ship.row->name)
                                                  : describeMissingRow(world.tables(), ProjectileRow::kTable, name)));
    } else if (affordsOrReports(world, ship, *kit->row, explained) &&
               fireProjectile(world, ship, *kit, orderFromShip(world, ship))) {
        payFor(ship, *kit->row);
    }
}

} // namespace

std::size_t primaryModeOf(const Controls& controls) {
    return indexOfControl(controls.mode);
}

void notePresses(Actor& ship, const Controls& controls) {
    const auto pressed = [&](double Controls::*button) {
        return controls.*button > 0 && ship.ship.controls.*button <= 0;
    };
    Armament& arms = ship.arms;
    if (pressed(&Controls::fire)) {
        arms.tappedMode = primaryModeOf(controls);
    } else if (pressed(&Controls::fireSecondary)) {
        arms.tappedMode = 1;
    }
    arms.tappedAbility = arms.tappedAbility || pressed(&Controls::ability);
    arms.tappedChaff = arms.tappedChaff || pressed(&Controls::chaff);
}

Nanoseconds readyTimeOf(const Actor& ship, std::size_t mode) {
    const Armament& arms = ship.arms;
    const std::optional<Nanoseconds>& last = arms.launchers[arms.selected].lastShot;
    return std::max(
        {arms.recoilEnds, arms.switchEnds, last ? *last + selectedMode(ship, mode).reloadTime * kMillisecond : 0});
}

Nanoseconds firingTimeOf(const Actor& ship, const HeldTrigger& trigger) {
    const Nanoseconds spinup = selectedMode(ship, trigger.mode).spinupTime * kMillisecond;
    return std::max(std::max(trigger.since, ship.arms.switchEnds) + spinup, readyTimeOf(ship, trigger.mode));
}

Result<std::shared_ptr<const ProjectileRow>> projectileOf(const World& world, const Actor& ship, std::size_t mode) {
    const std::vector<HeldLauncher>& launchers = ship.arms.launchers;
    const std::size_t wanted = indexOfControl(ship.ship.controls.weapon);
    if (const ProjectileKit* kit = projectileAt(ship, wanted, mode)) {
        return kit->row;
    }
    if (launchers.empty()) {
        return fail(fmt::format("ships, row \"{}\" lists no launchers", ship.row->name));
    }
    if (wanted >= launchers.size()) {
        return fail(fmt::format("there is no weapon {}: the ship has {}, counted from 0", ship.ship.controls.weapon,
                                launchers.size()));
    }
    if (launchers[wanted].kit == nullptr) {
        return fail(describeMissingRow(world.tables(), LauncherRow::kTable, launchers[wanted].name));
    }
    const LauncherRow& row = *launchers[wanted].kit->row;
    if (mode >= row.modes.size()) {
        return fail(mode > 1 ? fmt::format("{} has no mode {}, counted from 0", row.name, mode)
                             : fmt::format("{} has no {} mode", row.name, mode == 0 ? "primary" : "secondary"));
    }
    return fail(describeMissingRow(world.tables(), ProjectileRow::kTable, row.modes[mode].projectile.name));
}

void runLauncher(World& world, Actor& ship) {
    Armament& arms = ship.arms;
    const Controls& controls = ship.ship.controls;
    const bool switched = switchLauncher(world, ship);
    world.setMoment(world.time());
    if (std::exchange(arms.tappedAbility, false)) {
        useAbilities(world, ship);
    }
    if (std::exchange(arms.tappedChaff, false)) {
        dropChaff(world, ship);
    }
    const std::optional<std::size_t> tapped = std::exchange(arms.tappedMode, std::nullopt);
    std::optional<std::size_t> held;
    if (controls.fire > 0 || controls.fireSecondary > 0) {
        held = controls.fire > 0 ? primaryModeOf(controls) : 1;
    }
    if (arms.trigger && (tapped || held != arms.trigger->mode)) {
        releaseTrigger(world, ship);
    }
    if (!tapped && !held) {
        return;
    }
    const std::size_t mode = tapped.value_or(held.value_or(0));
    if (!switched || projectileAt(ship, arms.selected, mode) == nullptr) {
        if (const auto row = tapped ? projectileOf(world, ship, mode) : nullptr; !row) {
            world.report(EventKind::Problem, ship, "cannot fire: " + row.error().message);
        }
        return;
    }
    HeldTrigger& trigger = arms.trigger ? *arms.trigger : arms.trigger.emplace(HeldTrigger{mode, world.time()});
    fireWhileHeld(world, ship, trigger, held == mode);
    if (held != mode) {
        releaseTrigger(world, ship);
    }
}

std::optional<Actor> nextShotOf(const World& world, const Actor& ship) {
    const Controls& controls = ship.ship.controls;
    const ProjectileKit* kit = projectileAt(ship, indexOfControl(controls.weapon), primaryModeOf(controls));
    return kit != nullptr ? std::optional(draftShot(world, ship, *kit, orderFromShip(world, ship))) : std::nullopt;
}

std::optional<ShotPreview> previewShot(const World& world, const Actor& ship) {
    std::optional<Actor> shot = nextShotOf(world, ship);
    const GuidanceLaw* law = shot ? shot->shot.kit->law : nullptr;
    if (!shot || law == nullptr) {
        return std::nullopt;
    }
    const ProjectileRow& row = shot->projectileRow();
    const bool thrusts = row.trajectory == Trajectory::Thrust && law->ticRate() == 0;
    if (row.isInstant() || row.guided || (thrusts && row.thrustTime <= law->startDelay())) {
        return std::nullopt;
    }
    const Vec3 thrust = shot->orientation.forward * (row.fullThrust * world.rules().scaleOf(row.units));
    moveUpToWall(world, *shot, shot->radius,
                 thrusts ? moveAgainstDrag(shot->velocity, thrust, {row.mass, row.drag}, law->startDelay()).displacement
                         : shot->velocity * law->startDelay());
    const ActorId target = law->chooseTarget(world, *shot);
    return ShotPreview{std::move(*shot), law, target};
}

} // namespace trichord
