#pragma once

#include "core/sim/actor.h"

#include <map>

namespace trichord {

class World;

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
