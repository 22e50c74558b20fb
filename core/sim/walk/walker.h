#pragma once

#include "core/sim/walk/hull_trace.h"

namespace trichord {

struct WalkInput {
    /// Where the walker wants to go, at most 1 long. Its z counts only when swimming.
    Vec3 wish{0};
    bool jump = false;
};

/// Quake's player, to try a level on foot. Doors are open to it, and lifts and trains stay where they were built.
class Walker {
public:
    /// Above the origin.
    static constexpr double kEyeHeight = 22;

    /// At `origin` or a clear place near it; nothing if there is none. The level must have its clip hulls.
    [[nodiscard]] static std::optional<Walker> place(std::shared_ptr<const CompiledLevel> level, const Vec3& origin);

    void advance(const WalkInput& input, double seconds);

    [[nodiscard]] const Vec3& origin() const { return m_origin; }
    [[nodiscard]] const Vec3& velocity() const { return m_velocity; }
    [[nodiscard]] bool onGround() const { return m_onGround; }
    [[nodiscard]] bool swimming() const;

private:
    Walker() = default;

    [[nodiscard]] HullTrace trace(const Vec3& from, const Vec3& delta) const;
    void step(const WalkInput& input, double seconds);
    void accelerate(const Vec3& wish, double speedLimit, double seconds);
    void slide(double seconds);
    void slideOrClimb(double seconds);

    std::shared_ptr<const CompiledLevel> m_level;
    std::vector<std::uint32_t> m_obstacles;
    Vec3 m_origin{0};
    Vec3 m_velocity{0};
    bool m_onGround = false;
};

} // namespace trichord
