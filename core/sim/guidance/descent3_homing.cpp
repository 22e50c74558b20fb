#include "core/base/math.h"
#include "core/sim/difficulty.h"
#include "core/sim/flight/motion.h"
#include "core/sim/guidance/guidance.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/targets.h"

namespace trichord {
namespace {

// Descent 3's figures, in its units and seconds.
constexpr double kStartDelay = 0.1;
constexpr double kCloseGap = 15;
constexpr double kRange = 500;
constexpr double kLead = 0.1;
constexpr double kLargeSize = 32;
constexpr double kDeadZoneDegrees = 1;
constexpr double kLargeDeadZoneDegrees = 5;
constexpr std::uint32_t kChaffOdds = 4;

/// The roll is a hash of the shot's own stream, so that judging a shot does not change it.
bool fallsForChaff(const World& world, const Actor& shot, const Actor& chaff) {
    if (world.rules().multiplayer) {
        return chaff.id.slot % kChaffOdds == 0;
    }
    const bool rerolls = world.rules().quirks.chaffRerolls != QuirkSwitch::Off;
    const auto step = static_cast<std::uint64_t>(rerolls ? world.time() : 0);
    return mixBits(mixBits(shot.random.state + step) + mixBits(chaff.random.state)) % kChaffOdds == 0;
}

class Descent3Homing final : public GuidanceLaw {
public:
    [[nodiscard]] double startDelay() const override { return kStartDelay; }

    [[nodiscard]] Cone cone(const Actor& shot) const override {
        return {shot.position, shot.orientation.forward, shot.projectileRow().homingFov};
    }

    [[nodiscard]] Judgement judge(const World& world, const Actor& shot, const Actor& target) const override {
        const Cone view = cone(shot);
        const double gap = gapBetween(shot, target);
        return {outcome(world, shot, target, gap), view.cosineTo(target.position), view.cosine, gap,
                world.scaled(kRange)};
    }

    [[nodiscard]] ActorId chooseTarget(const World& world, const Actor& shot) const override {
        if (const Actor* held = world.find(shot.shot.guidance.target);
            held != nullptr && judge(world, shot, *held).accepted()) {
            return held->id;
        }
        const Cone view = cone(shot);
        const Actor* close = nullptr;
        ActorId best;
        double bestCosine = -1;
        world.enemiesNear(shot.position, shot.radius + world.scaled(kRange), shot.team, [&](const Actor& target) {
            const double cosine = view.cosineTo(target.position);
            if (close != nullptr || cosine <= view.cosine) {
                return;
            }
            const bool isClose = gapBetween(shot, target) < world.scaled(kCloseGap);
            // Only a target that could win is worth a ray.
            if ((isClose || cosine > bestCosine) && judge(world, shot, target).accepted()) {
                close = isClose ? &target : nullptr;
                best = target.id;
                bestCosine = cosine;
            }
        });
        // Chaff and a close target each end the scan, which goes from the oldest to the newest.
        for (const ActorId id : world.battlefield().chaff) {
            const Actor* chaff = world.find(id);
            if (chaff != nullptr && !chaff->shot.spent && chaff->team != shot.team &&
                (close == nullptr || chaff->born < close->born) && fallsForChaff(world, shot, *chaff) &&
                judge(world, shot, *chaff).accepted()) {
                return id;
            }
        }
        return best;
    }

    Vec3 steer(const World& world, Actor& shot, double seconds) const override {
        const Actor* target = world.find(shot.shot.guidance.target);
        if (target == nullptr) {
            return Vec3(0);
        }
        const ProjectileRow& row = shot.projectileRow();
        const Vec3 aim = target->position + target->velocity * kLead - shot.position;
        const double strength =
            row.fullRotthrust * (shot.shot.byPlayer ? 1 : scalesOf(world.rules().difficulty).homingTurn);
        Orientation& axes = shot.orientation;
        if (row.rotdrag >= kNegligible) {
            return Vec3(glm::dot(aim, axes.up) > 0 ? -1 : 1, glm::dot(aim, axes.right) > 0 ? 1 : -1, 0) * strength;
        }
        const double deadZone = row.size > kLargeSize ? kLargeDeadZoneDegrees : kDeadZoneDegrees;
        if (glm::dot(aim, axes.forward) < glm::length(aim) * math::sinCosDegrees(deadZone).cos) {
            axes = axes.turnedTowards(glm::normalize(aim), strength * seconds / kAngleUnitsPerTurn);
        }
        shot.velocity =
            axes.forward * (row.drag >= kNegligible
                                ? row.fullThrust / row.drag * world.rules().scaleOf(row.units) * shot.shot.speedFactor
                                : glm::length(shot.velocity));
        return Vec3(0);
    }

private:
    [[nodiscard]] Judgement::Outcome outcome(const World& world, const Actor& shot, const Actor& target,
                                             double gap) const {
        using Outcome = Judgement::Outcome;
        const Quirks& quirks = world.rules().quirks;
        const bool held = shot.shot.guidance.target == target.id;
        if (!isSeekable(target)) {
            return Outcome::Ineligible;
        }
        if (isCloaked(world, target) && !(held && quirks.lockSurvivesCloak != QuirkSwitch::Off)) {
            return Outcome::Cloaked;
        }
        if (!cone(shot).contains(target.position)) {
            return Outcome::OutOfCone;
        }
        const bool close = gap < world.scaled(kCloseGap);
        if (!(held && close) && !world.level().roomsSeeEachOther(shot.position, target.position)) {
            return Outcome::HiddenRoom;
        }
        if (target.kind == ActorKind::Shot && !held && quirks.chaffIgnoresSight != QuirkSwitch::Off) {
            return Outcome::Accepted;
        }
        if (gap >= world.scaled(kRange)) {
            return Outcome::OutOfRange;
        }
        const bool needsSight = !close && !(held && quirks.has(quirks.lockThroughWalls));
        return needsSight && !world.level().lineIsClear(shot.position, target.position) ? Outcome::NoSight
                                                                                        : Outcome::Accepted;
    }
};

} // namespace

std::shared_ptr<const GuidanceLaw> descent3Homing() {
    return std::make_shared<Descent3Homing>();
}

} // namespace trichord
