#include "core/sim/guidance/doom/doom_frames.h"

#include "core/sim/guidance/doom/doom_search.h"
#include "core/sim/weapons/pursuit.h"

#include <fmt/core.h>

namespace trichord::doom {
namespace {

/// In map units, for drawing only.
constexpr double kSmokeRadius = 6;

class FrameRunner {
public:
    FrameRunner(World& world, Actor& shot, Missile& missile, std::int64_t tic)
        : m_world(world), m_shot(shot), m_missile(missile), m_fields(shot.projectileRow().doom), m_tic(tic),
          m_time(tic / kTicRate * kSecond + tic % kTicRate * kSecond / kTicRate), m_held(shot.shot.guidance.target) {}

    bool leaveFrame() {
        std::optional<std::int64_t> jump;
        // Taking and clearing a target can make a chain pass a frame again, but a long one never ends.
        for (std::size_t entered = 0; entered <= 4 * m_fields.frames.size(); ++entered) {
            const std::int64_t count = std::ssize(m_fields.frames);
            // An edit may have shortened the list under a missile in flight.
            const DoomFrame& left = m_fields.frames[m_missile.frame % count];
            if (!jump && left.stop) {
                return false;
            }
            m_missile.frame =
                jump.value_or(left.next == DoomFrame::kFollowing ? (m_missile.frame + 1) % count : left.next);
            if (m_missile.frame >= count) {
                return refuse(
                    fmt::format("go to frame {}, but there are only {}, counted from 0", m_missile.frame, count));
            }
            const DoomFrame& frame = m_fields.frames[m_missile.frame];
            m_missile.countdown = frame.duration;
            jump = act(frame) ? std::optional(frame.jump) : std::nullopt;
            if (!jump && frame.duration != 0) {
                return true;
            }
        }
        return refuse("loop without taking any time; give one of them a duration");
    }

private:
    bool refuse(std::string_view fault) {
        m_world.report(EventKind::Problem, m_shot,
                       fmt::format(R"(cannot go on: projectiles, row "{}": doom.frames {})", m_shot.row->name, fault));
        return false;
    }

    /// Returns whether to jump.
    bool act(const DoomFrame& frame) {
        const Actor* target = m_world.find(m_held);
        switch (frame.action) {
        case DoomAction::None:
            break;
        case DoomAction::SeekTracer:
            seek(frame, target);
            break;
        case DoomAction::Tracer:
            trace(target);
            break;
        case DoomAction::FindTracer:
            find(frame);
            break;
        case DoomAction::ClearTracer:
            forget("a frame called clear_tracer");
            break;
        case DoomAction::JumpIfTracerInSight:
            return target != nullptr &&
                   judgeSearch(m_world, m_shot, m_missile.angle, frame, *target, m_time).accepted();
        }
        return false;
    }

    void seek(const DoomFrame& frame, const Actor* target) {
        if (target == nullptr) {
            forget("it was destroyed");
            return;
        }
        m_missile.seek(sightingOf(m_world, m_shot, *target, m_time), speedOf(m_shot), angleOfDegrees(frame.threshold),
                       angleOfDegrees(frame.maxTurn));
        noteSteering();
    }

    /// Unlike A_SeekTracer, it never forgets a dead target, so `find_tracer` takes no other.
    void trace(const Actor* target) {
        if ((m_fields.gameticOffset + m_tic - 1) % 4 != 0) {
            ++m_missile.skippedTracers;
            return;
        }
        const double scale = m_world.rules().doomScale;
        const Vec3 behind = Vec3(m_missile.momentum[0], m_missile.momentum[1], 0) * (scale / kUnit);
        m_world.addExplosion({.position = m_shot.position - behind,
                              .radius = kSmokeRadius * scale,
                              .color = Vec3(0.6),
                              .random = {mixBits(m_shot.random.state + static_cast<std::uint64_t>(m_tic))},
                              .visual = Visual::Smoke});
        if (target != nullptr) {
            m_missile.trace(sightingOf(m_world, m_shot, *target, m_time), speedOf(m_shot));
            noteSteering();
        }
    }

    void find(const DoomFrame& frame) {
        if (m_held) {
            return;
        }
        Pursuit& pursuit = m_shot.shot.pursuit;
        const Actor* found = findTracer(m_world, m_shot, m_missile.angle, frame, m_time);
        const Actor* judged = found != nullptr ? found : m_world.find(pursuit.quarry);
        if (judged == nullptr) {
            return;
        }
        const Judgement why = judgeSearch(m_world, m_shot, m_missile.angle, frame, *judged, m_time);
        if (found != nullptr) {
            m_held = found->id;
            noteLock(m_shot, *found);
            m_world.report(EventKind::Locked, m_shot, fmt::format("locked {}: {}", found->name, describe(why)), found)
                .numbers = {{"angle", cosineToDegrees(why.cosine)}, {"cone", cosineToDegrees(why.coneCosine)}};
        } else if (!pursuit.refusal || why.nearerToLockThan(*pursuit.refusal)) {
            pursuit.refusal = why;
        }
    }

    void forget(std::string_view why) {
        if (const ActorId lost = std::exchange(m_held, {})) {
            m_world.report(EventKind::LockLost, m_shot, fmt::format("lost {}: {}", m_shot.shot.pursuit.quarryName, why),
                           m_world.find(lost));
        }
    }

    void noteSteering() {
        if (m_missile.steeredAt != m_tic) {
            m_missile.steeringPeriod = m_missile.steeredAt > 0 ? m_tic - m_missile.steeredAt : 0;
            m_missile.steeredAt = m_tic;
        }
    }

    World& m_world;
    Actor& m_shot;
    Missile& m_missile;
    const DoomSeekerFields& m_fields;
    std::int64_t m_tic;
    Nanoseconds m_time;
    ActorId& m_held;
};

} // namespace

Fixed speedOf(const Actor& shot) {
    return std::max(1, toFixed(std::min(shot.projectileRow().doom.speed * shot.shot.speedFactor, 30000.0)));
}

bool advanceFrames(World& world, Actor& shot, Missile& missile, std::int64_t tic) {
    if (shot.projectileRow().doom.frames.empty() || missile.countdown == DoomFrame::kForever ||
        --missile.countdown > 0) {
        return true;
    }
    return FrameRunner(world, shot, missile, tic).leaveFrame();
}

} // namespace trichord::doom
