#include "core/sim/weapons/spam.h"

#include "core/base/math.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/pursuit.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// The cosine of 0.1°, within which a carrier faces its target.
constexpr double kSpamFacing = 0.9999985;

bool spamIsEmpty(const Actor& shot) {
    const std::int64_t most = shot.shot.kit->spam->shots;
    return most > 0 && shot.shot.spam.shots >= most;
}

bool spamAwaitsSurface(const Actor& shot) {
    return shot.shot.kit->spam->dirtype == DirType::Normal && !shot.shot.surface;
}

Nanoseconds nextPollTime(const Actor& shot) {
    const SpamRow& row = *shot.shot.kit->spam;
    const SpamState& state = shot.shot.spam;
    return state.lastPoll.value_or(shot.born) +
           (state.reloading && row.reload > 0 ? row.reload : row.period) * kMillisecond;
}

Vec3 spamDirection(const Actor& shot) {
    const DirType dirtype = shot.shot.kit->spam->dirtype;
    return directionOf(dirtype, dirtype == DirType::Auto ? shot.orientation.forward : shot.shot.aim, shot.shot.surface);
}

/// Keeps the target that it has while the search still accepts it.
const Actor* updateSpamTarget(World& world, Actor& shot, const TargetSearch& search) {
    SpamState& state = shot.shot.spam;
    const Actor* held = world.find(state.target);
    if (held != nullptr && searchAccepts(world, shot, search, *held)) {
        return held;
    }
    if (held != nullptr) {
        world.report(EventKind::LockLost, shot,
                     fmt::format("lost {}: {}", held->name, whySearchFails(world, shot, search, *held).text), held);
    }
    const Actor* found = nearestTarget(world, shot, search);
    state.target = found != nullptr ? found->id : ActorId();
    state.armedAt.reset();
    if (found != nullptr) {
        const double distance = glm::distance(shot.position, found->position);
        noteLock(shot, *found);
        world.report(EventKind::Locked, shot, fmt::format("locked {}: {:.0f} units away", found->name, distance), found)
            .numbers = {{"distance", distance}};
    }
    return found;
}

void turnCarrier(Actor& shot, const Vec3& towards, double degrees) {
    if (shot.projectileRow().trajectory == Trajectory::Ballistic) {
        shot.orientation = shot.orientation.turnedTowards(unitOr(shot.velocity, shot.orientation.forward), 1);
    }
    shot.orientation = shot.orientation.turnedTowards(towards, degrees / 360);
    shot.velocity = shot.orientation.forward * glm::length(shot.velocity);
}

} // namespace

Nanoseconds nextSpamTime(const Actor& shot) {
    const SpamState& state = shot.shot.spam;
    if (spamIsEmpty(shot)) {
        return kEndOfTime;
    }
    return std::min(nextPollTime(shot), state.waiting ? state.armedAt.value_or(kEndOfTime) : kEndOfTime);
}

std::optional<TargetSearch> spamSearchOf(const World& world, const Actor& shot) {
    const SpamRow* row = shot.shot.kit->spam;
    if (row == nullptr || (row->target == SpamTarget::None && row->dirtype != DirType::Auto) || spamIsEmpty(shot) ||
        spamAwaitsSurface(shot)) {
        return std::nullopt;
    }
    return TargetSearch{row->target == SpamTarget::None ? SpamTarget::Enemies : row->target, spamDirection(shot),
                        math::sinCosDegrees(row->angle).cos, row->dist * world.rules().scaleOf(row->units)};
}

void runSpam(World& world, Actor& shot) {
    const SpamRow& row = *shot.shot.kit->spam;
    SpamState& state = shot.shot.spam;
    const Nanoseconds now = world.now();
    // Otherwise a delay has ended between two polls.
    const bool polled = now >= nextPollTime(shot);
    if (polled) {
        state.lastPoll = now;
        state.reloading = false;
    }
    state.waiting = false;
    if (spamAwaitsSurface(shot)) {
        return;
    }
    Vec3 direction = spamDirection(shot);
    bool facing = true;
    if (const auto search = spamSearchOf(world, shot)) {
        const Actor* target = updateSpamTarget(world, shot, *search);
        if (target == nullptr) {
            return;
        }
        const Vec3 towards = unitOr(positionAt(world, *target, now) - shot.position, direction);
        if (row.omega > 0 && polled) {
            turnCarrier(shot, towards, row.omega);
        }
        facing = row.omega <= 0 || glm::dot(shot.orientation.forward, towards) >= kSpamFacing;
        direction = row.dirtype == DirType::Auto ? towards : direction;
    }
    const ProjectileKit* projectile = shot.shot.kit->spamProjectile;
    state.armedAt = state.armedAt.value_or(now + row.delay * kMillisecond);
    state.waiting = now < *state.armedAt;
    if (projectile == nullptr || state.waiting || !facing) {
        return;
    }
    spawnFromShot(world, shot, *projectile,
                  {.muzzle = {shot.position, shot.orientation.turnedTowards(direction, 1)}, .target = state.target},
                  "spam");
    ++state.shots;
    state.lastPoll = now;
    state.reloading = true;
    if (row.expiresWhenEmpty && spamIsEmpty(shot)) {
        shot.shot.fate = ShotFate::Emptied;
    }
}

} // namespace trichord
