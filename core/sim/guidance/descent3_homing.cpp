#include "core/base/math.h"
#include "core/sim/flight/motion.h"
#include "core/sim/guidance/guidance.h"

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
        ActorId best;
        double bestCosine = -1;
        for (const ActorId id : world.bodies()) {
            const Actor& target = *world.find(id);
            const bool close = gapBetween(shot, target) < world.scaled(kCloseGap);
            const double cosine = cone(shot).cosineTo(target.position);
            // Only a target that could win is worth a ray.
            if (target.team == shot.team || (!close && cosine <= bestCosine) ||
                !judge(world, shot, target).accepted()) {
                continue;
            }
            if (close) {
                return id;
            }
            best = id;
            bestCosine = cosine;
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
        Orientation& axes = shot.orientation;
        if (row.rotdrag >= kNegligible) {
            return Vec3(glm::dot(aim, axes.up) > 0 ? -1 : 1, glm::dot(aim, axes.right) > 0 ? 1 : -1, 0) *
                   row.fullRotthrust;
        }
        const double deadZone = row.size > kLargeSize ? kLargeDeadZoneDegrees : kDeadZoneDegrees;
        if (glm::dot(aim, axes.forward) < glm::length(aim) * math::sinCosDegrees(deadZone).cos) {
            axes = axes.turnedTowards(glm::normalize(aim), row.fullRotthrust * seconds / kAngleUnitsPerTurn);
        }
        shot.velocity = axes.forward * (row.drag >= kNegligible ? world.scaled(row.fullThrust / row.drag)
                                                                : glm::length(shot.velocity));
        return Vec3(0);
    }

private:
    [[nodiscard]] Judgement::Outcome outcome(const World& world, const Actor& shot, const Actor& target,
                                             double gap) const {
        using Outcome = Judgement::Outcome;
        if (!cone(shot).contains(target.position)) {
            return Outcome::OutOfCone;
        }
        const bool held = shot.shot.guidance.target == target.id;
        const bool close = gap < world.scaled(kCloseGap);
        if (!(held && close) && !world.level().roomsSeeEachOther(shot.position, target.position)) {
            return Outcome::HiddenRoom;
        }
        if (gap >= world.scaled(kRange)) {
            return Outcome::OutOfRange;
        }
        const Quirks& quirks = world.rules().quirks;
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
