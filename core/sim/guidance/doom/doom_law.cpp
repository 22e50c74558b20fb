#include "core/sim/guidance/doom/doom_law.h"

#include "core/base/math.h"
#include "core/sim/guidance/doom/doom_frames.h"
#include "core/sim/guidance/doom/doom_search.h"
#include "core/sim/weapons/pursuit.h"

#include <fmt/core.h>

namespace trichord {
namespace doom {
namespace {

/// A Doom missile always crosses the ground at its full speed, so it cannot be fired straight up. We chose this limit
/// on its slope, which is 83°.
constexpr double kSteepestLaunch = 8;
constexpr Angle kOnCourse = angleOfDegrees(2 * kUnit);

const DoomFrame* firstFrameCalling(const Actor& shot, std::initializer_list<DoomAction> actions) {
    const std::vector<DoomFrame>& frames = shot.projectileRow().doom.frames;
    const auto found = std::ranges::find_first_of(frames, actions, {}, &DoomFrame::action);
    return found != frames.end() ? &*found : nullptr;
}

Angle facingOf(const Actor& shot) {
    const Vec3& nose = shot.orientation.forward;
    return static_cast<Angle>(std::llround(math::atan2(nose.y, nose.x) / (2 * math::kPi) * 0x1p32));
}

/// Moves the shot by a distance in the engine's units. It stays on the engine's grid of positions.
void shift(const World& world, Actor& shot, const std::array<Fixed, 3>& by) {
    const double perUnit = kUnit / world.rules().doomScale;
    shot.position = (glm::round(shot.position * perUnit) + Vec3(by[0], by[1], by[2])) / perUnit;
}

void show(const World& world, Actor& shot, const Missile& missile) {
    missile.storeIn(shot.shot.guidance);
    const auto [x, y, z] = missile.momentum;
    shot.velocity = Vec3(x, y, z) * (world.rules().doomScale * kTicRate / kUnit);
    const double climb = math::degrees(math::atan2(z, glm::length(Vec3(x, y, 0))));
    shot.orientation = Orientation::fromAngles(toDegrees(missile.angle), climb);
}

std::string describeSteering(const World& world, const Actor& shot, const Missile& missile, std::string_view fate) {
    if (missile.error > kOnCourse) {
        std::string text = fmt::format("locked, but {} while still {:.0f}° off, turning {:.3g}°", fate,
                                       toDegrees(missile.error), toDegrees(missile.turn));
        if (missile.steeringPeriod == 0 || missile.turn == 0) {
            return text + " at a time";
        }
        const double leg =
            world.rules().doomScale * speedOf(shot) / kUnit * static_cast<double>(missile.steeringPeriod);
        return text + fmt::format(" every {} tic{}: a circle {:.0f} units wide", missile.steeringPeriod,
                                  missile.steeringPeriod == 1 ? "" : "s",
                                  leg / math::sinCosDegrees(toDegrees(missile.turn) / 2).sin);
    }
    const Actor* quarry = world.find(shot.shot.pursuit.quarry);
    const double above = quarry != nullptr ? shot.position.z - quarry->position.z : 0;
    if (quarry == nullptr || std::abs(above) <= shot.radius + quarry->radius) {
        return fmt::format("locked and on course, but {}", fate);
    }
    return fmt::format("locked and on course, but {}, {:.0f} units too {}", fate, std::abs(above),
                       above > 0 ? "high" : "low");
}

class DoomLaw final : public GuidanceLaw {
public:
    [[nodiscard]] double startDelay() const override { return 0; }
    [[nodiscard]] std::int64_t ticRate() const override { return kTicRate; }
    Vec3 steer(const World& /*world*/, Actor& /*shot*/, double /*seconds*/) const override { return Vec3(0); }

    /// Where it searches. Once it has a target, which no angle makes it lose, the largest error that one call removes.
    [[nodiscard]] Cone cone(const Actor& shot) const override {
        const bool launched = shot.shot.launchedBy == this;
        const bool locked = launched ? bool(shot.shot.guidance.target) : shot.projectileRow().doom.startsLocked;
        const DoomFrame* search = firstFrameCalling(shot, {DoomAction::FindTracer});
        const DoomFrame* steering = firstFrameCalling(shot, {DoomAction::SeekTracer, DoomAction::Tracer});
        Angle half = 0;
        if (!locked && search != nullptr) {
            half = search->fov == 0 ? kHalfTurn : angleOfDegrees(search->fov) / 2;
        } else if (locked && steering != nullptr) {
            half = steering->action == DoomAction::Tracer
                       ? kTracerStep
                       : std::max(angleOfDegrees(steering->threshold), angleOfDegrees(steering->maxTurn));
        }
        return {shot.position, shot.orientation.forward, math::sinCosDegrees(toDegrees(std::min(half, kHalfTurn))).cos};
    }

    [[nodiscard]] Judgement judge(const World& world, const Actor& shot, const Actor& target) const override {
        const DoomFrame* search = firstFrameCalling(shot, {DoomAction::FindTracer});
        const bool searches = search != nullptr && !shot.projectileRow().doom.startsLocked;
        Judgement judgement =
            judgeSearch(world, shot, facingOf(shot), searches ? *search : DoomFrame(), target, world.time());
        if (search == nullptr && !shot.projectileRow().doom.startsLocked) {
            judgement.outcome = Judgement::Outcome::Ineligible;
        }
        return judgement;
    }

    [[nodiscard]] ActorId chooseTarget(const World& world, const Actor& shot) const override {
        if (shot.shot.launchedBy == this) {
            return shot.shot.guidance.target;
        }
        const DoomFrame* search = firstFrameCalling(shot, {DoomAction::FindTracer});
        const Actor* target = shot.projectileRow().doom.startsLocked ? likeliestQuarry(world, shot) : nullptr;
        if (target == nullptr && search != nullptr) {
            target = findTracer(world, shot, facingOf(shot), *search, world.time());
        }
        return target != nullptr ? target->id : ActorId();
    }

    void launch(World& world, Actor& shot) const override {
        const DoomSeekerFields& fields = shot.projectileRow().doom;
        Missile missile{facingOf(shot)};
        missile.redirect(speedOf(shot));
        const Vec3& nose = shot.orientation.forward;
        const double level = std::max(glm::length(Vec3(nose.x, nose.y, 0)), std::abs(nose.z) / kSteepestLaunch);
        missile.momentum[2] = wrapped(std::llround(speedOf(shot) * nose.z / level));
        const std::int64_t duration = fields.frames.empty() ? 1 : fields.frames.front().duration;
        missile.countdown = std::max<std::int64_t>(1, duration - static_cast<std::int64_t>(shot.random.next() % 4));
        shift(world, shot, {missile.momentum[0] >> 1, missile.momentum[1] >> 1, missile.momentum[2] >> 1});
        show(world, shot, missile);

        const Actor* quarry = world.find(shot.shot.pursuit.quarry);
        if (fields.startsLocked && quarry != nullptr) {
            shot.shot.guidance.target = quarry->id;
            noteLock(shot, *quarry);
        }
    }

    bool tic(World& world, Actor& shot, std::int64_t number) const override {
        Missile missile = Missile::of(shot.shot.guidance);
        const Actor* target = world.find(shot.shot.guidance.target);
        // Not at launch, which comes before the event of its firing.
        if (!std::exchange(missile.hasFlown, true) && target != nullptr) {
            world.report(EventKind::Locked, shot, fmt::format("locked {}: it was launched at it", target->name),
                         target);
        }
        shift(world, shot, missile.move(shot.projectileRow().doom.engine));
        const bool lives = advanceFrames(world, shot, missile, number);
        show(world, shot, missile);
        return lives;
    }

    [[nodiscard]] std::optional<MissReason> explainMiss(const World& world, const Actor& shot,
                                                        std::string_view fate) const override {
        const Pursuit& pursuit = shot.shot.pursuit;
        const Missile missile = Missile::of(shot.shot.guidance);
        if (!pursuit.everLocked) {
            const bool searches = firstFrameCalling(shot, {DoomAction::FindTracer}) != nullptr;
            const std::string unsearched = searches ? fmt::format("{} before find_tracer ran", fate)
                                                    : "starts_locked is off, and no frame calls find_tracer";
            return MissReason{"never locked: " + (pursuit.refusal ? describe(*pursuit.refusal) : unsearched), "doom"};
        }
        if (missile.steeredAt > 0) {
            return MissReason{describeSteering(world, shot, missile, fate), "doom"};
        }
        // Frames that can meet a fourth gametic do so within four calls.
        if (missile.skippedTracers >= 4) {
            return MissReason{
                fmt::format("never homed: tracer acts on every fourth gametic, and all {} calls fell between",
                            missile.skippedTracers),
                "doom"};
        }
        if (firstFrameCalling(shot, {DoomAction::SeekTracer, DoomAction::Tracer}) == nullptr) {
            return MissReason{"locked, but no frame calls seek_tracer or tracer", "doom"};
        }
        return MissReason{fmt::format("locked, but {} before it first steered", fate)};
    }
};

} // namespace
} // namespace doom

std::shared_ptr<const GuidanceLaw> doomSeeking() {
    return std::make_shared<doom::DoomLaw>();
}

} // namespace trichord
