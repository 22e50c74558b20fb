#include "core/sim/weapons/shot.h"

#include "core/sim/collision/convex.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/instant_shot.h"
#include "core/sim/weapons/propulsion.h"
#include "core/sim/weapons/shot_end.h"
#include "core/sim/weapons/spam.h"
#include "core/sim/weapons/targets.h"
#include "core/sim/weapons/wall_fate.h"

namespace trichord {
namespace {

// Quake 3's figures: a falling shot comes to rest below this speed, on a surface whose normal rises this much.
constexpr double kRestingSpeed = 40;
constexpr double kRestingSlope = 0.2;

/// In level units a second. It keeps a bounce above 1 finite.
constexpr double kFastestBounce = 1e6;
constexpr int kMostBouncesInStep = 16;
constexpr std::size_t kShotsFetchedAhead = 3;
constexpr std::ptrdiff_t kCacheLineBytes = 64;
constexpr std::size_t kMostTrailBends = 256;
/// The squared sine of the turn, 1.5°, that makes a bend.
constexpr double kTrailBend = 0.0007;

struct TimeSpan {
    Nanoseconds from = 0;
    Nanoseconds to = 0;
};

struct Strike {
    std::optional<Contact> contact;
    /// Null for a wall.
    Actor* actor = nullptr;
};

Strike firstStrike(World& world, const Actor& shot, const Vec3& delta, TimeSpan span) {
    Strike first;
    if (delta != Vec3(0)) {
        first.contact = world.level().sweep(shot.position, delta, shot.radius, Mover::Shot);
    }
    if (!shot.projectileRow().explodesOnTouch) {
        return first;
    }
    forEachTargetAlong(world, shot, shot.position, delta, shot.radius, [&](const Actor& target) {
        if (target.id == shot.shot.shooter || (target.kind == ActorKind::Shot && shot.shot.kit->impact == nullptr)) {
            return;
        }
        // In the target's frame, so that a fast crossing cannot slip between steps.
        const Vec3 start = positionAt(world, target, span.from);
        const Vec3 relative = delta - (positionAt(world, target, span.to) - start);
        const auto contact = sweepAgainstBall(shot.position, relative, start, shot.radius + target.radius);
        if (contact && (!first.contact || contact->fraction < first.contact->fraction)) {
            first = {contact, world.edit(target.id)};
        }
    });
    return first;
}

void extendTrail(Actor& shot, const Vec3& delta) {
    std::vector<Vec3>& trail = shot.shot.trail;
    const Vec3 leg = shot.position - (trail.empty() ? shot.shot.origin : trail.back());
    const Vec3 cross = glm::cross(leg, delta);
    if (glm::dot(cross, cross) <= kTrailBend * glm::dot(leg, leg) * glm::dot(delta, delta) &&
        glm::dot(leg, delta) >= 0) {
        return;
    }
    if (trail.size() == kMostTrailBends) {
        shot.shot.origin = trail[kMostTrailBends / 4 - 1];
        trail.erase(trail.begin(), trail.begin() + kMostTrailBends / 4);
    }
    trail.reserve(kMostTrailBends / 16);
    trail.push_back(shot.position);
}

/// Moves the shot as far as it can go.
Strike moveShot(World& world, Actor& shot, const Vec3& delta, TimeSpan span) {
    const Strike strike = firstStrike(world, shot, delta, span);
    extendTrail(shot, delta);
    shot.position += delta * (strike.contact ? strike.contact->fraction : 1);
    if (strike.contact && strike.actor == nullptr) {
        shot.shot.surface = strike.contact->normal;
    }
    trackApproach(world, shot);
    return strike;
}

void explodeOn(World& world, Actor& shot, const Strike& strike) {
    if (strike.actor == nullptr && strike.contact) {
        dealImpact(world, shot, *strike.contact);
    }
    explode(world, shot, strike.actor, fateAgainst(strike.contact.value_or(Contact())));
}

void rebound(const World& world, Actor& shot, const Vec3& normal, double bounce) {
    shot.velocity = (shot.velocity - normal * (2 * std::min(0.0, glm::dot(shot.velocity, normal)))) * bounce;
    const double speed = glm::length(shot.velocity);
    shot.shot.resting = bounce < 0 || (isFalling(shot) && normal.z > kRestingSlope &&
                                       speed < kRestingSpeed * world.rules().quake3Scale);
    if (shot.shot.resting) {
        shot.velocity = Vec3(0);
    } else if (speed > 0) {
        shot.orientation = shot.orientation.turnedTowards(shot.velocity / speed, 1);
        shot.velocity *= std::min(1.0, kFastestBounce / speed);
    }
}

/// `seconds` is the length of the span, but for a head start, which takes no time.
void flyFreely(World& world, Actor& shot, TimeSpan span, double seconds) {
    Motion motion = propel(world, shot, seconds);
    for (int bounces = 0; bounces < kMostBouncesInStep; ++bounces) {
        const Strike strike = moveShot(world, shot, motion.displacement, span);
        if (!strike.contact) {
            shot.velocity = motion.velocity;
            return;
        }
        const double fraction = strike.contact->fraction;
        shot.velocity = glm::mix(shot.velocity, motion.velocity, fraction);
        const bool mirrored =
            strike.actor == nullptr && world.level().wallKindOf(*strike.contact) == WallKind::ForceField;
        const double bounce = mirrored ? 1 : shot.projectileRow().bounce;
        if (strike.actor != nullptr || bounce == 0) {
            explodeOn(world, shot, strike);
            return;
        }
        rebound(world, shot, strike.contact->normal, bounce);
        if (shot.shot.resting) {
            return;
        }
        span.from += static_cast<Nanoseconds>(static_cast<double>(span.to - span.from) * fraction);
        seconds *= 1 - fraction;
        motion = coast(world, shot, seconds);
    }
}

/// Runs each of the law's tics that falls after the span's start and by its end.
void flyByTics(World& world, Actor& shot, const GuidanceLaw& law, TimeSpan span) {
    const std::int64_t rate = law.ticRate();
    const auto timeOf = [&](std::int64_t tic) { return tic / rate * kSecond + tic % rate * kSecond / rate; };
    std::int64_t tic = span.from / kSecond * rate + span.from % kSecond * rate / kSecond;
    while (timeOf(tic) <= span.from) {
        ++tic;
    }
    for (; timeOf(tic) <= span.to && !shot.shot.spent; ++tic) {
        const Vec3 from = shot.position;
        const bool lives = law.tic(world, shot, tic);
        const Vec3 to = std::exchange(shot.position, from);
        const Strike strike = moveShot(world, shot, to - from, {timeOf(tic - 1), timeOf(tic)});
        if (strike.contact) {
            explodeOn(world, shot, strike);
            return;
        }
        shot.position = to;
        if (!lives) {
            expire(world, shot, "reached its last frame");
        }
    }
}

/// Returns whether the shot has ended.
bool meetFate(World& world, Actor& shot) {
    switch (shot.shot.fate) {
    case ShotFate::None:
        break;
    case ShotFate::ShotDown:
        explode(world, shot, nullptr, "was shot down");
        break;
    case ShotFate::Detonated:
        explode(world, shot, nullptr, "was detonated");
        break;
    case ShotFate::Walled:
        explode(world, shot, nullptr, "hit a wall");
        break;
    case ShotFate::Emptied:
        expire(world, shot, "fired its last shot");
        break;
    }
    return shot.shot.spent;
}

void flyShot(World& world, Actor& shot) {
    ShotState& state = shot.shot;
    const ProjectileKit& kit = *state.kit;
    Nanoseconds at = std::max(world.time(), shot.born);
    world.setMoment(at);
    shot.previous = {shot.position, shot.orientation};
    if (kit.row->isInstant()) {
        resolveInstantShot(world, shot);
        return;
    }
    if (state.launchedBy != kit.law) {
        launchGuidance(world, shot);
    }
    const bool byTics = kit.law != nullptr && kit.law->ticRate() > 0;
    if (!std::exchange(state.flownUntil, at) && kit.row->headStart > 0 && !byTics) {
        flyFreely(world, shot, {at, at}, toSeconds(kit.row->headStart * kMillisecond));
    }
    // Step times are rounded down to whole nanoseconds, so an age may fall one to either side of a step.
    const Nanoseconds expiry = shot.born + kit.life <= at + 1 ? at : shot.born + kit.life;
    const bool expires = expiry < world.nextStepTime() - 1;
    const Nanoseconds end = expires ? expiry : world.nextStepTime();
    while (!state.spent && !meetFate(world, shot)) {
        const Nanoseconds poll = kit.spam != nullptr ? std::max(at, nextSpamTime(shot)) : kEndOfTime;
        const Nanoseconds to = std::min(poll, end);
        if (to > at && byTics) {
            flyByTics(world, shot, *kit.law, {at, to});
        } else if (to > at) {
            flyFreely(world, shot, {at, to}, toSeconds(to - at));
        }
        state.flownUntil = at = to;
        if (state.spent || poll >= end) {
            break;
        }
        world.setMoment(at);
        runSpam(world, shot);
    }
    if (expires && !state.spent) {
        world.setMoment(end);
        expire(world, shot, "reached its lifetime");
    }
}

} // namespace

const GuidanceLaw* activeLaw(const World& world, const Actor& shot) {
    return shot.shot.burntOut || isGuided(world, shot) ? nullptr : shot.shot.kit->law;
}

void flyShots(World& world, FunctionRef<Actor&(ActorId)> locate) {
    // The list grows meanwhile, as shots spawn others.
    const std::vector<ActorId>& shots = world.shots();
    for (std::size_t next = 0; next < shots.size(); ++next) {
        // Thousands of shots outgrow the cache, and waiting for one would take longer than flying it.
        if (next + kShotsFetchedAhead < shots.size()) {
            const Actor& later = locate(shots[next + kShotsFetchedAhead]);
            const auto* end = reinterpret_cast<const char*>(&later.shot.spam);
            for (const auto* line = reinterpret_cast<const char*>(&later); line < end; line += kCacheLineBytes) {
                __builtin_prefetch(line);
            }
            __builtin_prefetch(end);
        }
        flyShot(world, locate(shots[next]));
    }
}

} // namespace trichord
