#include "core/sim/weapons/pursuit.h"

#include "core/sim/collision/convex.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// In cosine: an enemy in sight 60° off the nose ties with a hidden one dead ahead.
constexpr double kSightBonus = 0.5;
/// A hidden enemy can only have been meant if it is within 30° and this many Descent units.
constexpr double kHiddenCosine = 0.866;
constexpr double kHiddenReach = 250;

void addNumbers(Event& event, const Judgement& judgement) {
    event.numbers.insert(event.numbers.end(), {{"angle", cosineToDegrees(judgement.cosine)},
                                               {"cone", cosineToDegrees(judgement.coneCosine)},
                                               {"gap", judgement.gap}});
}

void setQuarry(Actor& shot, const Actor& quarry) {
    if (shot.shot.pursuit.quarry != quarry.id) {
        shot.shot.pursuit = {quarry.id, quarry.name, gapBetween(shot, quarry)};
    }
}

std::string reasonForMiss(const World& world, const Actor& shot, std::string_view fate) {
    const Pursuit& pursuit = shot.shot.pursuit;
    const ProjectileRow& row = shot.projectileRow();
    if (world.find(pursuit.quarry) == nullptr) {
        return "it was destroyed first";
    }
    if (pursuit.refusal) {
        return (pursuit.everLocked ? "lost its lock: " : "never locked: ") + describe(*pursuit.refusal);
    }
    if (world.guidance().find(row.guidance) == nullptr) {
        return row.name + " does not home";
    }
    const std::string end = shot.shot.burntOut ? "burnt out" : std::string(fate);
    return pursuit.everLocked ? fmt::format("locked, but {}", end) : fmt::format("{} before homing began", end);
}

std::string_view fieldToTune(const World& world, const Actor& shot) {
    const Pursuit& pursuit = shot.shot.pursuit;
    if (world.find(pursuit.quarry) == nullptr) {
        return "";
    }
    if (pursuit.refusal && pursuit.refusal->outcome == Judgement::Outcome::OutOfCone) {
        return pursuit.everLocked ? "full_rotthrust" : "homing_fov";
    }
    if (world.guidance().find(shot.projectileRow().guidance) == nullptr) {
        return "guidance";
    }
    return !pursuit.refusal && shot.shot.burntOut ? "thrust_time" : "";
}

} // namespace

const Actor* likeliestQuarry(const World& world, const Actor& shot) {
    const Actor* best = nullptr;
    double bestScore = -2;
    for (const ActorId id : world.bodies()) {
        const Actor& body = *world.find(id);
        double score = Cone{shot.position, shot.orientation.forward}.cosineTo(body.position);
        if (body.team == shot.team || score + kSightBonus <= bestScore) {
            continue;
        }
        if (world.level().lineIsClear(shot.position, body.position)) {
            score += kSightBonus;
        } else if (score < kHiddenCosine || gapBetween(shot, body) > world.scaled(kHiddenReach)) {
            continue;
        }
        if (score > bestScore) {
            best = &body;
            bestScore = score;
        }
    }
    return best;
}

void beginPursuit(const World& world, Actor& shot) {
    if (const Actor* quarry = likeliestQuarry(world, shot)) {
        setQuarry(shot, *quarry);
    }
}

void updateLock(World& world, Actor& shot, const GuidanceLaw& law) {
    Pursuit& pursuit = shot.shot.pursuit;
    ActorId& held = shot.shot.guidance.target;
    const ActorId chosen = law.chooseTarget(world, shot);
    if (held && held != chosen) {
        if (const Actor* lost = world.find(held)) {
            const Judgement why = law.judge(world, shot, *lost);
            pursuit.refusal = why;
            addNumbers(
                world.report(EventKind::LockLost, shot, fmt::format("lost {}: {}", lost->name, describe(why)), lost),
                why);
        } else {
            world.report(EventKind::LockLost, shot, fmt::format("lost {}: it was destroyed", pursuit.quarryName));
        }
    }
    if (const Actor* taken = world.find(chosen); taken != nullptr && held != chosen) {
        const Judgement why = law.judge(world, shot, *taken);
        setQuarry(shot, *taken);
        pursuit.everLocked = true;
        pursuit.refusal.reset();
        addNumbers(
            world.report(EventKind::Locked, shot, fmt::format("locked {}: {}", taken->name, describe(why)), taken),
            why);
    }
    held = chosen;
    if (const Actor* quarry = world.find(pursuit.quarry); quarry != nullptr && !pursuit.everLocked) {
        const Judgement why = law.judge(world, shot, *quarry);
        if (!pursuit.refusal || why.nearerToLockThan(*pursuit.refusal)) {
            pursuit.refusal = why;
        }
    }
}

void trackApproach(const World& world, Actor& shot) {
    Pursuit& pursuit = shot.shot.pursuit;
    if (const Actor* quarry = world.find(pursuit.quarry)) {
        const Vec3 nearest = nearestOnSegment(Vec3(0), shot.previous.position - quarry->previous.position,
                                              shot.position - quarry->position);
        pursuit.closestGap = std::min(pursuit.closestGap, glm::length(nearest) - shot.radius - quarry->radius);
    }
}

void reportMiss(World& world, const Actor& shot, EventKind kind, std::string_view fate) {
    const Pursuit& pursuit = shot.shot.pursuit;
    if (!pursuit.quarry) {
        world.report(kind, shot, fmt::format("{}: no enemy was in sight when it was fired", fate));
        return;
    }
    const double gap = std::max(pursuit.closestGap, 0.0);
    const std::string reason = reasonForMiss(world, shot, fate);
    const int digits = gap < 2 ? 1 : 0;
    Event& event = world.report(
        kind, shot,
        kind == EventKind::Missed
            ? fmt::format("missed {} by {:.{}f} units: {}", pursuit.quarryName, gap, digits, reason)
            : fmt::format("has come within {:.{}f} units of {}: {}", gap, digits, pursuit.quarryName, reason));
    event.other = pursuit.quarry;
    event.otherName = pursuit.quarryName;
    event.fieldToTune = fieldToTune(world, shot);
    event.numbers.emplace_back("missed_by", gap);
    if (pursuit.refusal) {
        addNumbers(event, *pursuit.refusal);
    }
}

} // namespace trichord
