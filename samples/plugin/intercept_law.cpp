#include "intercept_law.h"

#include "core/sim/weapons/targets.h"

namespace surveyor {
namespace {

using namespace trichord;

constexpr double kSightRange = 2048;
constexpr double kTurnsPerSecond = 1;

/// It keeps no state, so replays can be scrubbed and sweeps can run it on many threads.
class InterceptLaw final : public GuidanceLaw {
public:
    [[nodiscard]] double startDelay() const override { return 0; }

    [[nodiscard]] Cone cone(const Actor& shot) const override {
        return {shot.position, shot.orientation.forward, shot.projectileRow().homingFov};
    }

    [[nodiscard]] Judgement judge(const World& world, const Actor& shot, const Actor& target) const override {
        using Outcome = Judgement::Outcome;
        const Cone view = cone(shot);
        Judgement result{Outcome::Accepted, view.cosineTo(target.position), view.cosine, gapBetween(shot, target),
                         kSightRange};
        if (!isSeekable(target)) {
            result.outcome = Outcome::Ineligible;
        } else if (!view.contains(target.position)) {
            result.outcome = Outcome::OutOfCone;
        } else if (result.gap >= kSightRange) {
            result.outcome = Outcome::OutOfRange;
        } else if (!world.level().lineIsClear(shot.position, target.position)) {
            result.outcome = Outcome::NoSight;
        }
        return result;
    }

    [[nodiscard]] ActorId chooseTarget(const World& world, const Actor& shot) const override {
        ActorId nearest;
        double nearestGap = kSightRange;
        world.enemiesNear(shot.position, shot.radius + kSightRange, shot.team, [&](const Actor& target) {
            if (const Judgement seen = judge(world, shot, target); seen.accepted() && seen.gap < nearestGap) {
                nearest = target.id;
                nearestGap = seen.gap;
            }
        });
        return nearest;
    }

    Vec3 steer(const World& world, Actor& shot, double seconds) const override {
        const Actor* target = world.find(shot.shot.guidance.target);
        const double speed = glm::length(shot.velocity);
        if (target != nullptr && speed > 0) {
            const Vec3 offset = target->position - shot.position;
            const Vec3 aim = offset + target->velocity * (glm::length(offset) / speed);
            shot.orientation =
                shot.orientation.turnedTowards(unitOr(aim, shot.orientation.forward), kTurnsPerSecond * seconds);
            shot.velocity = shot.orientation.forward * speed;
        }
        return Vec3(0);
    }
};

} // namespace

std::shared_ptr<const GuidanceLaw> interceptLaw() {
    return std::make_shared<InterceptLaw>();
}

} // namespace surveyor
