#include "core/sim/weapons/damage.h"

#include "core/sim/machinery/machinery.h"
#include "core/sim/weapons/loadout.h"
#include "core/sim/weapons/shot_end.h"
#include "core/sim/weapons/targets.h"

#include <fmt/format.h>

#include <cmath>

namespace trichord {
namespace {

/// We chose this, so that a fire does not report at every step.
constexpr Nanoseconds kBurnInterval = 500 * kMillisecond;

struct Wound {
    double shields = 0;
    double armour = 0;
    double left = 0;
};

double toTenths(double value) {
    return std::round(value * 10) / 10;
}

Wound wound(World& world, Actor& victim, const Harm& harm) {
    // Without the slack, 0.66 × 50 would round up to 34.
    const double share = std::ceil(harm.amount * world.rules().armourShare - 1e-9);
    const double absorbed = harm.ignoresArmour ? 0 : std::max(0.0, std::min({share, harm.amount, armourOf(victim)}));
    victim.vitals.armourChange -= absorbed;
    victim.damageTaken += harm.amount - absorbed;
    if (victim.kind != ActorKind::Shot) {
        victim.vitals.lastAttacker = harm.attacker;
        victim.vitals.lastHurt = world.now();
        world.battlefield().thisStep.damage.push_back({harm.attacker, victim.id, harm.amount - absorbed});
    }
    return {harm.amount - absorbed, absorbed, std::max(victim.shields(), 0.0)};
}

void finishWoundEvent(Event& event, const Wound& result) {
    event.message += fmt::format(", leaving {:g} shields", toTenths(result.left));
    event.numbers = {{"damage", result.shields}, {"shields", result.left}};
    if (result.armour > 0) {
        event.message += fmt::format("; armour took {:g} more", toTenths(result.armour));
        event.numbers.emplace_back("absorbed", result.armour);
    }
}

void destroyVictim(World& world, Actor& victim, std::string_view cause, const Actor* by, ActorId origin) {
    world.report(EventKind::Destroyed, victim, fmt::format("was destroyed by {}", cause), by).origin = origin;
    if (victim.kind == ActorKind::Shot) {
        victim.shot.fate = ShotFate::ShotDown;
        return;
    }
    world.addExplosion({0, victim.position, victim.radius * 2.5, {1, 0.55, 0.2}, victim.random});
    world.remove(victim.id);
}

void ignite(World& world, const Actor& shot, Actor& victim, const DamageRow& damage) {
    if (victim.kind == ActorKind::Shot || hasAttribute(victim, LauncherAttribute::Fireproof)) {
        return;
    }
    Vitals& vitals = victim.vitals;
    if (vitals.burntUntil >= vitals.burnsUntil) {
        vitals.burntUntil = world.now();
        world.report(EventKind::Ignited, shot, fmt::format("set {} on fire", victim.name), &victim);
    }
    vitals.burnsUntil = std::max(vitals.burnsUntil, world.now() + damage.burnTime * kMillisecond);
    vitals.burnRate = damage.burnRate;
    vitals.burner = shot.shot.shooter;
    vitals.burningShot = shot.shot.root;
}

double chargeShareOf(const Actor& shot, const DamageRow& damage) {
    return listed(damage.effects, DamageEffect::ScaleByCharge)
               ? damage.unchargedShare + (1 - damage.unchargedShare) * shot.shot.charge
               : 1;
}

/// `share` is what distance leaves of the damage.
void applyDamageRow(World& world, const Actor& shot, Actor& victim, const DamageRow& damage, EventKind kind,
                    double share, const Vec3& direction) {
    const auto has = [&](DamageEffect effect) { return listed(damage.effects, effect); };
    share *= chargeShareOf(shot, damage);
    const double push = damage.knockback * world.rules().scaleOf(damage.units) * share;
    knockBack(victim, direction * (has(DamageEffect::Pull) ? -push : push));
    if (has(DamageEffect::Burn)) {
        ignite(world, shot, victim, damage);
    }
    if (kind == EventKind::Splashed && damage.value <= 0) {
        return;
    }
    double amount = damage.value * share * (victim.id == shot.shot.shooter ? damage.selfShare : 1);
    if (damage.wholePoints && amount > 0) {
        amount = std::max(1.0, std::floor(amount + 1e-9));
    }
    const Wound result = wound(world, victim, {amount, "", shot.shot.shooter, has(DamageEffect::IgnoreArmour)});
    const char* verb = kind == EventKind::Hit ? "hit" : "splashed";
    finishWoundEvent(
        world.report(kind, shot, fmt::format("{} {} for {:g}", verb, victim.name, toTenths(result.shields)), &victim),
        result);
    if (result.left <= 0) {
        destroyVictim(world, victim, shot.name, &shot, shot.shot.root);
    }
}

/// Returns whether the body survives.
bool burnThroughStep(World& world, Actor& body) {
    Vitals& vitals = body.vitals;
    while (vitals.burntUntil < vitals.burnsUntil) {
        const Nanoseconds due = std::min(vitals.burntUntil + kBurnInterval, vitals.burnsUntil);
        if (due >= world.nextStepTime()) {
            break;
        }
        const double amount = vitals.burnRate * toSeconds(due - std::exchange(vitals.burntUntil, due));
        world.setMoment(due);
        if (!hasAttribute(body, LauncherAttribute::Fireproof) &&
            !dealDamage(world, body, {amount, "fire", vitals.burner, true, EventKind::Burned, vitals.burningShot})) {
            return false;
        }
    }
    return true;
}

} // namespace

bool dealDamage(World& world, Actor& victim, const Harm& harm) {
    if (world.find(victim.id) == nullptr || (victim.kind == ActorKind::Shot && !canBeShot(victim))) {
        return world.find(victim.id) != nullptr;
    }
    const Actor* attacker = world.find(harm.attacker);
    const Wound result = wound(world, victim, harm);
    // As for a hit, `other` is whom a weapon hurt.
    const bool burn = harm.kind == EventKind::Burned;
    Event& event =
        world.report(harm.kind, victim, fmt::format("took {:g} from {}", toTenths(result.shields), harm.cause),
                     burn ? &victim : attacker);
    event.origin = harm.origin;
    finishWoundEvent(event, result);
    if (result.left <= 0) {
        destroyVictim(world, victim, harm.cause, attacker, harm.origin);
    }
    return result.left > 0;
}

void knockBack(Actor& victim, const Vec3& velocity) {
    if (isMovable(victim) && !hasAttribute(victim, LauncherAttribute::NoKnockback)) {
        victim.velocity += velocity;
    }
}

void dealImpact(World& world, const Actor& shot, Actor& victim, const Vec3& direction) {
    static const DamageRow kHarmless{{}, 0};
    const DamageRow* damage = shot.shot.kit->impact;
    applyDamageRow(world, shot, victim, damage != nullptr ? *damage : kHarmless, EventKind::Hit, 1, direction);
}

void dealImpact(World& world, const Actor& shot, const Contact& wall) {
    if (const DamageRow* damage = shot.shot.kit->impact; damage != nullptr && wall.model != 0) {
        damageEntity(world, shot, wall, damage->value * chargeShareOf(shot, *damage));
    }
}

bool dealSplash(World& world, const Actor& shot, ActorId struck) {
    const DamageRow* damage = shot.shot.kit->splash;
    if (damage == nullptr || damage->radius <= 0) {
        return false;
    }
    const double scale = world.rules().scaleOf(damage->units);
    const double radius = damage->radius * scale;
    if (damage->value > 0) {
        splashEntities(world, shot, shot.position, radius, damage->value * chargeShareOf(shot, *damage));
    }
    bool reached = false;
    const ActorId spared = reliesOnSplash(shot) ? ActorId() : struck;
    forEachTargetAlong(world, shot, shot.position, Vec3(0), radius, [&](const Actor& target) {
        const double distance = std::max(glm::distance(target.position, shot.position) - target.radius, 0.0);
        if (target.id == spared || (target.id == shot.shot.shooter && damage->selfShare <= 0) || distance >= radius ||
            !world.level().lineIsClear(shot.position, target.position)) {
            return;
        }
        reached = true;
        const Vec3 away = target.position + Vec3(0, 0, damage->lift * scale) - shot.position;
        applyDamageRow(world, shot, *world.edit(target.id), *damage, EventKind::Splashed, 1 - distance / radius,
                       unitOr(away, {0, 0, 1}));
    });
    return reached;
}

void raiseAlarms(World& world, const Actor& shot) {
    for (const DamageRow* damage : {shot.shot.kit->splash, shot.shot.kit->impact}) {
        if (damage != nullptr && listed(damage->effects, DamageEffect::Alarm)) {
            const double radius = damage->radius * world.rules().scaleOf(damage->units);
            world.battlefield().thisStep.alarms.push_back({shot.shot.shooter, shot.team, shot.position, radius});
            world.report(EventKind::Alarm, shot, fmt::format("sounded an alarm that carries {:.0f} units", radius))
                .numbers = {{"radius", radius}};
            world.addExplosion({.position = shot.position, .radius = radius, .visual = Visual::Alarm});
            return;
        }
    }
}

void runFires(World& world) {
    for (std::size_t at = 0; at < world.bodies().size();) {
        at += burnThroughStep(world, *world.edit(world.bodies()[at])) ? 1 : 0;
    }
}

bool isCloaked(const World& world, const Actor& actor) {
    return world.time() < actor.vitals.cloakedUntil;
}

bool isBurning(const World& world, const Actor& actor) {
    return world.time() < actor.vitals.burnsUntil;
}

} // namespace trichord
