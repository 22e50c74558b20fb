#include "core/sim/weapons/shot.h"

#include "core/sim/collision/convex.h"
#include "core/sim/flight/motion.h"
#include "core/sim/weapons/pursuit.h"

#include <fmt/format.h>

namespace trichord {
namespace {

// Descent 3's figures.
constexpr double kGravity = 32.2;
constexpr double kBurntOutDrag = 0.005;

constexpr std::size_t kLongestTrail = 2048;
/// For drawing only, in Descent units.
constexpr double kSmallestExplosion = 5;

bool hasReachedAge(const World& world, const Actor& shot, double seconds) {
    // Step times are rounded down to whole nanoseconds.
    return world.time() - shot.born + 1 >= toNanoseconds(seconds);
}

Motion propel(World& world, Actor& shot, double seconds) {
    const ProjectileRow& row = shot.projectileRow();
    if (!shot.shot.burntOut && hasReachedAge(world, shot, row.thrustTime)) {
        shot.shot.burntOut = true;
        shot.shot.guidance = {};
        world.report(EventKind::BurntOut, shot, fmt::format("burnt out after {:g} s", row.thrustTime));
    }
    if (shot.shot.burntOut) {
        rotate(world, shot, Vec3(0), {row.mass, kBurntOutDrag}, seconds);
        // Without mass, a force acts as an acceleration.
        const double weight = world.scaled(kGravity) * (row.mass >= kNegligible ? row.mass : 1);
        return moveAgainstDrag(shot.velocity, {0, 0, -weight}, {row.mass, kBurntOutDrag}, seconds);
    }

    const Vec3 facedBefore = shot.orientation.forward;
    Vec3 torque{0};
    if (const GuidanceLaw* law = activeLaw(world, shot); law == nullptr) {
        shot.shot.guidance = {};
    } else if (hasReachedAge(world, shot, law->startDelay())) {
        updateLock(world, shot, *law);
        torque = law->steer(world, shot, seconds);
    }
    rotate(world, shot, torque, {row.mass, row.rotdrag}, seconds);
    const Quirks& quirks = world.rules().quirks;
    const bool lags = row.rotdrag >= kNegligible && quirks.has(quirks.missileThrustLag);
    const Vec3 thrust = (lags ? facedBefore : shot.orientation.forward) * world.scaled(row.fullThrust);
    return moveAgainstDrag(shot.velocity, thrust, {row.mass, row.drag}, seconds);
}

void hurt(World& world, const Actor& shot, Actor& victim, EventKind kind, double damage) {
    victim.damageTaken += damage;
    const double left = std::max(victim.shields(), 0.0);
    world
        .report(kind, shot,
                fmt::format("{} {} for {:g}, leaving {:g} shields", kind == EventKind::Hit ? "hit" : "splashed",
                            victim.name, std::round(damage * 10) / 10, std::round(left * 10) / 10),
                &victim)
        .numbers = {{"damage", damage}, {"shields", left}};
    if (left <= 0) {
        world.report(EventKind::Destroyed, victim, "was destroyed by " + shot.name, &shot);
        world.addExplosion({0, victim.position, victim.radius * 2.5, {1, 0.55, 0.2}, victim.random});
        world.remove(victim.id);
    }
}

/// Returns the splash's radius.
double splash(World& world, const Actor& shot, ActorId struck) {
    const auto damage = world.tables().find<DamageRow>(shot.projectileRow().splashDamage.name);
    const double radius = damage ? world.scaled(damage->radius) : 0;
    for (const ActorId id : std::vector(world.bodies())) {
        Actor& body = *world.edit(id);
        const double distance = std::max(glm::distance(body.position, shot.position) - body.radius, 0.0);
        if (id != struck && id != shot.shot.shooter && distance < radius &&
            world.level().lineIsClear(shot.position, body.position)) {
            hurt(world, shot, body, EventKind::Splashed, damage->value * (1 - distance / radius));
        }
    }
    return radius;
}

void explode(World& world, Actor& shot, Actor* struck, std::string_view fate) {
    const ProjectileRow& row = shot.projectileRow();
    const ActorId struckId = struck != nullptr ? struck->id : ActorId();
    if (struck != nullptr) {
        const auto damage = world.tables().find<DamageRow>(row.impactDamage.name);
        hurt(world, shot, *struck, EventKind::Hit, damage ? damage->value : 0);
    } else {
        reportMiss(world, shot, EventKind::Missed, fate);
    }
    const double radius = std::max(splash(world, shot, struckId), world.scaled(kSmallestExplosion));
    world.addExplosion({0, shot.position, radius, row.color, shot.random, std::move(shot.shot.trail)});
    world.remove(shot.id);
}

} // namespace

const GuidanceLaw* activeLaw(const World& world, const Actor& shot) {
    return shot.shot.burntOut ? nullptr : world.guidance().find(shot.projectileRow().guidance);
}

void flyShot(World& world, Actor& shot, double seconds) {
    if (hasReachedAge(world, shot, shot.projectileRow().lifetime)) {
        explode(world, shot, nullptr, "reached its lifetime");
        return;
    }
    const Motion motion = propel(world, shot, seconds);
    auto first = world.level().sweep(shot.position, motion.displacement, shot.radius, Mover::Shot);
    Actor* struck = nullptr;
    for (const ActorId id : world.bodies()) {
        Actor& body = *world.edit(id);
        // In the body's frame, so that a fast crossing cannot slip between steps.
        const Vec3 relative = motion.displacement - (body.position - body.previous.position);
        const auto contact =
            sweepAgainstBall(shot.position, relative, body.previous.position, shot.radius + body.radius);
        if (contact && id != shot.shot.shooter && (!first || contact->fraction < first->fraction)) {
            first = contact;
            struck = &body;
        }
    }
    shot.position += motion.displacement * (first ? first->fraction : 1);
    shot.velocity = motion.velocity;
    trackApproach(world, shot);

    std::vector<Vec3>& trail = shot.shot.trail;
    if (trail.size() == kLongestTrail) {
        trail.erase(trail.begin(), trail.begin() + kLongestTrail / 8);
    }
    trail.push_back(shot.position);
    if (first) {
        explode(world, shot, struck, "hit a wall");
    }
}

} // namespace trichord
