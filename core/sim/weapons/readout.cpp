#include "core/sim/weapons/readout.h"

#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/loadout.h"

namespace trichord {
namespace {

/// The cosine of 15°, which we chose.
constexpr double kExaminedCosine = 0.966;

ActorId examinedBy(const World& world, const Actor& ship) {
    ActorId best;
    Cone view{ship.position, ship.orientation.forward, kExaminedCosine};
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        if (id != ship.id && view.contains(body.position) &&
            (!isCloaked(world, body) || hasView(ship, LauncherView::SeeCloaked)) &&
            world.level().lineIsClear(ship.position, body.position)) {
            best = id;
            view.cosine = view.cosineTo(body.position);
        }
    }
    return best;
}

void readPhase(const World& world, const Actor& ship, LauncherReadout& readout) {
    const Armament& arms = ship.arms;
    const FiringMode& mode = readout.launcher->modes[readout.mode];
    const Nanoseconds now = world.time();
    const auto enter = [&](LauncherPhase phase, Nanoseconds from, Nanoseconds to) {
        readout.phase = phase;
        readout.progress = std::clamp(toSeconds(now - from) / toSeconds(std::max<Nanoseconds>(to - from, 1)), 0.0, 1.0);
    };
    const Nanoseconds spinFrom = arms.trigger ? std::max(arms.trigger->since, arms.switchEnds) : 0;
    const Nanoseconds spun = arms.trigger ? spinFrom + mode.spinupTime * kMillisecond : 0;
    if (now < arms.switchEnds) {
        enter(LauncherPhase::Switching, arms.switchBegan, arms.switchEnds);
    } else if (now < arms.recoilEnds) {
        enter(LauncherPhase::Recoil, arms.lastShot.value_or(0), arms.recoilEnds);
    } else if (now < spun) {
        enter(LauncherPhase::SpinUp, spinFrom, spun);
    } else if (const Nanoseconds ready = readyTimeOf(ship, readout.mode); now < ready) {
        enter(LauncherPhase::Reload, arms.launchers[arms.selected].lastShot.value_or(0), ready);
    } else if (arms.trigger && mode.chargeTime > 0) {
        const Nanoseconds from = firingTimeOf(ship, *arms.trigger);
        enter(LauncherPhase::Charge, from, from + mode.chargeTime * kMillisecond);
    }
}

} // namespace

LauncherReadout launcherReadout(const World& world, const Actor& ship) {
    LauncherReadout readout;
    if (const ProjectileKit* chaff = world.armoury().projectile(ship.armedRow().chaff.name);
        chaff != nullptr && !chaff->row->cost.empty()) {
        readout.chaff = ammoOf(ship, chaff->row->cost[0].ammo.name);
    }
    const LauncherKit* kit = selectedLauncher(ship);
    if (kit == nullptr) {
        return readout;
    }
    readout.launcher = kit->row;
    readout.mode = ship.arms.trigger ? ship.arms.trigger->mode : primaryModeOf(ship.ship.controls);
    if (const ProjectileKit* projectile = projectileAt(ship, ship.arms.selected, readout.mode)) {
        readPhase(world, ship, readout);
        for (const AmmoAmount& price : projectile->row->cost) {
            readout.ammo.emplace_back(price.ammo.name, ammoOf(ship, price.ammo.name));
        }
    }
    if (hasView(ship, LauncherView::TargetHealth)) {
        readout.examined = examinedBy(world, ship);
    }
    return readout;
}

} // namespace trichord
