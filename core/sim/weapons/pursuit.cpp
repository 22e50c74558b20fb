#include "core/sim/weapons/pursuit.h"

#include "core/sim/collision/convex.h"
#include "core/sim/weapons/armoury.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/propulsion.h"
#include "core/sim/weapons/spam.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// In cosine: an enemy in sight 60° off the nose ties with a hidden one dead ahead.
constexpr double kSightBonus = 0.5;
/// A hidden enemy can only have been meant if it is within 30° and this many Descent units.
constexpr double kHiddenCosine = 0.866;
constexpr double kHiddenReach = 250;
/// Only so many enemies, the most nearly ahead, are worth a ray.
constexpr std::size_t kMostSuspects = 12;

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

MissReason reasonWithoutLaw(const World& world, const Actor& shot, const Actor& quarry, std::string_view fate) {
    const ProjectileRow& row = shot.projectileRow();
    const SpamRow* spam = shot.shot.kit->spam;
    if (const auto search = spam != nullptr && spam->omega > 0 ? spamSearchOf(world, shot) : std::nullopt) {
        if (!shot.shot.pursuit.everLocked) {
            return {fmt::format("spam {} never found it: at the end, {}", spam->name,
                                whySearchFails(world, shot, *search, quarry).text),
                    "spam"};
        }
        return {fmt::format("locked, turning {:g}° every {} ms, but {}", spam->omega, spam->period, fate), "spam"};
    }
    if (row.guided && shot.shot.byPlayer) {
        return {fmt::format("steered by hand, it {}", fate)};
    }
    if (shot.shot.fate != ShotFate::None) {
        return {fmt::format("it {}", fate)};
    }
    if (row.trajectory == Trajectory::Thrust) {
        return {row.name + " does not home", "guidance"};
    }
    const Vec3 towards = quarry.position - shot.position;
    if (glm::dot(towards, shot.shot.aim) > quarry.radius) {
        const bool expired = world.now() - shot.born + 1 >= shot.shot.kit->life;
        const char* life = row.range > 0 ? "range" : "lifetime";
        return {fmt::format("it {} {:.0f} units short", fate, glm::length(towards) - quarry.radius), isFalling(shot)
                                                                                                         ? "speed"
                                                                                                     : expired ? life
                                                                                                               : ""};
    }
    return {fmt::format("{} does not home, and {}", row.name, fate), "guidance"};
}

MissReason reasonForMiss(const World& world, const Actor& shot, std::string_view fate) {
    const Pursuit& pursuit = shot.shot.pursuit;
    const Actor* quarry = world.find(pursuit.quarry);
    const GuidanceLaw* law = shot.shot.kit->law;
    if (quarry == nullptr) {
        return {"it was destroyed first"};
    }
    if (auto own = law != nullptr ? law->explainMiss(world, shot, fate) : std::nullopt) {
        return *own;
    }
    if (!pursuit.decoyName.empty()) {
        return {"it was lured by " + pursuit.decoyName};
    }
    if (pursuit.refusal) {
        const char* field = pursuit.everLocked ? "full_rotthrust" : "homing_fov";
        return {(pursuit.everLocked ? "lost its lock: " : "never locked: ") + describe(*pursuit.refusal),
                pursuit.refusal->outcome == Judgement::Outcome::OutOfCone ? field : ""};
    }
    if (law == nullptr || isGuided(world, shot)) {
        return reasonWithoutLaw(world, shot, *quarry, fate);
    }
    const std::string_view end = shot.shot.burntOut ? "burnt out" : fate;
    return {pursuit.everLocked ? fmt::format("locked, but {}", end) : fmt::format("{} before homing began", end),
            shot.shot.burntOut ? "thrust_time" : ""};
}

} // namespace

const Actor* likeliestQuarry(const World& world, const Actor& shot) {
    // The most nearly ahead come first.
    std::array<std::pair<double, const Actor*>, kMostSuspects> suspects;
    suspects.fill({-2, nullptr});
    const Cone view{shot.position, shot.orientation.forward};
    world.enemiesNear(shot.position, std::numeric_limits<double>::infinity(), shot.team, [&](const Actor& body) {
        std::pair suspect{view.cosineTo(body.position), &body};
        if (suspect.first <= suspects.back().first ||
            (gapBetween(shot, body) > world.scaled(kHiddenReach) &&
             !world.level().roomsSeeEachOther(shot.position, body.position))) {
            return;
        }
        for (auto& place : suspects) {
            if (suspect.first > place.first) {
                std::swap(suspect, place);
            }
        }
    });
    const Actor* best = nullptr;
    double bestScore = -2;
    for (const auto& [cosine, body] : suspects) {
        if (body == nullptr || cosine + kSightBonus <= bestScore) {
            break;
        }
        if (world.level().lineIsClear(shot.position, body->position)) {
            return body;
        }
        if (best == nullptr && cosine >= kHiddenCosine && gapBetween(shot, *body) <= world.scaled(kHiddenReach)) {
            best = body;
            bestScore = cosine;
        }
    }
    return best;
}

void beginPursuit(const World& world, Actor& shot, const Actor* meant) {
    if (const Actor* quarry = meant != nullptr ? meant : likeliestQuarry(world, shot)) {
        setQuarry(shot, *quarry);
    }
}

void noteLock(Actor& shot, const Actor& target) {
    Pursuit& pursuit = shot.shot.pursuit;
    if (target.kind == ActorKind::Shot && target.projectileRow().chaff) {
        pursuit.decoyName = target.name;
        return;
    }
    setQuarry(shot, target);
    pursuit.everLocked = true;
    pursuit.refusal.reset();
    pursuit.decoyName.clear();
}

MissReason whySearchFails(const World& world, const Actor& seeker, const TargetSearch& search, const Actor& target) {
    const double distance = glm::distance(seeker.position, target.position);
    const double cosine = Cone{seeker.position, search.direction}.cosineTo(target.position);
    if (isCloaked(world, target)) {
        return {"cloaked"};
    }
    if (distance > search.reach) {
        return {fmt::format("{:.0f} units away, beyond a dist of {:.0f}", distance, search.reach), "dist"};
    }
    if (cosine < search.cosine) {
        return {describe(Judgement{Judgement::Outcome::OutOfCone, cosine, search.cosine}), "angle"};
    }
    if (!world.level().lineIsClear(seeker.position, target.position)) {
        return {"no line of sight"};
    }
    return {searchAccepts(world, seeker, search, target) ? "no poll had come yet" : "not its kind of target", "target"};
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
            world.report(EventKind::LockLost, shot,
                         fmt::format("lost {}: it was destroyed",
                                     pursuit.decoyName.empty() ? pursuit.quarryName : pursuit.decoyName));
        }
    }
    if (const Actor* taken = world.find(chosen); taken != nullptr && held != chosen) {
        const Judgement why = law.judge(world, shot, *taken);
        noteLock(shot, *taken);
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

void reportMiss(World& world, const Actor& shot, EventKind kind, std::string_view fate,
                const std::optional<MissReason>& reason) {
    const Pursuit& pursuit = shot.shot.pursuit;
    if (!pursuit.quarry) {
        world.report(kind, shot, fmt::format("{}: no enemy was in sight when it was fired", fate));
        return;
    }
    const double gap = std::max(pursuit.closestGap, 0.0);
    const MissReason why = reason ? *reason : reasonForMiss(world, shot, fate);
    const int digits = gap < 2 ? 1 : 0;
    Event& event = world.report(
        kind, shot,
        kind == EventKind::Missed
            ? fmt::format("missed {} by {:.{}f} units: {}", pursuit.quarryName, gap, digits, why.text)
            : fmt::format("has come within {:.{}f} units of {}: {}", gap, digits, pursuit.quarryName, why.text));
    event.other = pursuit.quarry;
    event.otherName = pursuit.quarryName;
    event.fieldToTune = why.fieldToTune;
    event.numbers.emplace_back("missed_by", gap);
    if (pursuit.refusal) {
        addNumbers(event, *pursuit.refusal);
    }
}

} // namespace trichord
