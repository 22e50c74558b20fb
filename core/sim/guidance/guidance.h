#pragma once

#include "core/sim/actor.h"

#include <map>

namespace trichord {

class World;

struct MissReason {
    std::string text;
    /// A literal that names the field of the projectile's row that would most likely mend it. Empty if none would.
    std::string_view fieldToTune;
};

/// How a projectile finds and follows a target. A law has no state of its own: that is in `ShotState::guidance`.
/// Each step from `startDelay` until burn-out, the world calls `chooseTarget` and then `steer`.
class GuidanceLaw {
public:
    virtual ~GuidanceLaw() = default;

    /// In seconds.
    [[nodiscard]] virtual double startDelay() const = 0;
    [[nodiscard]] virtual Cone cone(const Actor& shot) const = 0;
    /// The test that `chooseTarget` applies to one enemy. Overlays and explanations call it too.
    [[nodiscard]] virtual Judgement judge(const World& world, const Actor& shot, const Actor& target) const = 0;
    [[nodiscard]] virtual ActorId chooseTarget(const World& world, const Actor& shot) const = 0;
    /// May turn the shot and set its velocity. Returns the torque (pitch, heading, bank) for this step.
    virtual Vec3 steer(const World& world, Actor& shot, double seconds) const = 0;

    /// The cone that is drawn, for a law that needs the world to know it.
    [[nodiscard]] virtual Cone coneIn(const World& /*world*/, const Actor& shot) const { return cone(shot); }
    /// Runs once, with the shot already in the world and `pursuit.quarry` set. Walls stop any move that it makes.
    virtual void launch(World& /*world*/, Actor& /*shot*/) const {}
    /// Above 0, the law moves the shot itself, so many times a second: the world calls `tic` and never `steer`, and
    /// there is no thrust, gravity, bounce or burn-out. The shot still collides, does damage and expires.
    [[nodiscard]] virtual std::int64_t ticRate() const { return 0; }
    /// Sets the shot's position, velocity and orientation after the tic that ends at ⌊number·10⁹/rate⌋ nanoseconds.
    /// Returns false to make it expire.
    virtual bool tic(World& /*world*/, Actor& /*shot*/, std::int64_t /*number*/) const { return true; }
    /// Nothing leaves the reason to the shot's `pursuit`. `fate` is such as "hit a wall".
    [[nodiscard]] virtual std::optional<MissReason> explainMiss(const World& /*world*/, const Actor& /*shot*/,
                                                                std::string_view /*fate*/) const {
        return std::nullopt;
    }
};

/// Laws by the name that a projectile's `guidance` gives, ignoring case.
class GuidanceRegistry {
public:
    /// Holds "descent3".
    [[nodiscard]] static std::shared_ptr<const GuidanceRegistry> builtIn();

    void add(std::string_view name, std::shared_ptr<const GuidanceLaw> law);
    /// Null for "none" and for an unknown name.
    [[nodiscard]] const GuidanceLaw* find(std::string_view name) const;
    /// Refuses a name that is neither a law nor "none".
    [[nodiscard]] Result<> check(const ProjectileRow& row) const;

private:
    std::map<std::string, std::shared_ptr<const GuidanceLaw>, std::less<>> m_laws;
};

[[nodiscard]] std::shared_ptr<const GuidanceLaw> descent3Homing();

} // namespace trichord
