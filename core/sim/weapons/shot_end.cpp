#include "core/sim/weapons/shot_end.h"

#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/pursuit.h"
#include "core/sim/weapons/targets.h"

namespace trichord {
namespace {

/// For drawing only, in Descent units.
constexpr double kSmallestExplosion = 5;

Visual visualOfEnding(const Actor& shot, Ending ending) {
    const ProjectileKit& kit = *shot.shot.kit;
    if (ending == Ending::Faded) {
        return Visual::Streak;
    }
    const bool missed = ending == Ending::Miss;
    const DamageRow* first = missed ? kit.splash : kit.impact;
    const DamageRow* damage = first != nullptr ? first : missed ? kit.impact : kit.splash;
    if (damage == nullptr) {
        return kit.row->trajectory == Trajectory::Thrust && !kit.row->chaff ? Visual::Explosion : Visual::Smoke;
    }
    return missed ? damage->missEvent : damage->hitEvent;
}

} // namespace

void showEnding(World& world, Actor& shot, Ending ending) {
    const ProjectileRow& row = shot.projectileRow();
    const DamageRow* splash = ending == Ending::Hit || ending == Ending::Miss ? shot.shot.kit->splash : nullptr;
    const double splashRadius = splash != nullptr ? splash->radius * world.rules().scaleOf(splash->units) : 0;
    const Vec3 back = -shot.orientation.forward;
    const bool beam = row.category == ProjectileCategory::Beam && row.trail == TrailStyle::Line;
    world.addExplosion({.position = shot.position,
                        .radius = std::max(splashRadius, world.scaled(kSmallestExplosion)),
                        .color = row.color,
                        .random = {mixBits(shot.random.state)},
                        .trail = std::exchange(shot.shot.trail, {}),
                        .visual = visualOfEnding(shot, ending),
                        .style = ending == Ending::Pierced ? TrailStyle::None
                                 : beam                    ? TrailStyle::Lightning
                                                           : row.trail,
                        .origin = shot.shot.origin,
                        .normal = ending == Ending::Miss ? shot.shot.surface.value_or(back) : back,
                        .splashRadius = splashRadius});
}

bool burst(World& world, Actor& shot, ActorId struck) {
    const bool reached = dealSplash(world, shot, struck);
    raiseAlarms(world, shot);
    showEnding(world, shot, struck || (reached && shot.shot.kit->impact == nullptr) ? Ending::Hit : Ending::Miss);
    if (const ProjectileKit* next = shot.shot.kit->deathProj) {
        spawnFromShot(world, shot, *next, {.muzzle = shot}, "death_proj");
    }
    return reached;
}

void transform(World& world, const Actor& shot) {
    if (const ProjectileKit* next = shot.shot.kit->transit) {
        spawnFromShot(world, shot, *next, {.muzzle = shot}, "transit");
    }
}

void explode(World& world, Actor& shot, Actor* struck, std::string_view fate) {
    shot.shot.spent = true;
    const ActorId struckId = struck != nullptr ? struck->id : ActorId();
    if (reliesOnSplash(shot)) {
        if (!burst(world, shot, struckId) && missIsWorthReporting(shot)) {
            reportMiss(world, shot, EventKind::Missed, fate);
        }
        return;
    }
    if (struck != nullptr) {
        const Vec3 towards = unitOr(struck->position - shot.position, shot.orientation.forward);
        dealImpact(world, shot, *struck, unitOr(shot.velocity, towards));
        if (struck->kind == ActorKind::Shot && struck->projectileRow().chaff) {
            shot.shot.pursuit.decoyName = struck->name;
            reportMiss(world, shot, EventKind::Missed, "hit chaff");
        }
    } else if (missIsWorthReporting(shot)) {
        reportMiss(world, shot, EventKind::Missed, fate);
    }
    burst(world, shot, struckId);
}

void expire(World& world, Actor& shot, std::string_view fate) {
    if (shot.shot.kit->transit == nullptr) {
        explode(world, shot, nullptr, fate);
        return;
    }
    shot.shot.spent = true;
    showEnding(world, shot, Ending::Faded);
    transform(world, shot);
}

bool reliesOnSplash(const Actor& shot) {
    const ProjectileKit& kit = *shot.shot.kit;
    return kit.impact == nullptr && kit.splash != nullptr &&
           (kit.row->isInstant() || kit.row->trajectory != Trajectory::Thrust);
}

bool missIsWorthReporting(const Actor& shot) {
    const ProjectileKit& kit = *shot.shot.kit;
    const bool onlyCarries = kit.spamProjectile != nullptr || kit.transit != nullptr;
    return !kit.row->chaff && (kit.impact != nullptr || (!shot.shot.spawned && !onlyCarries));
}

} // namespace trichord
