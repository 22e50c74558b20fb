#pragma once

#include "core/sim/world.h"

// Descent 3's physics, shared by ships and shots.
namespace trichord {

inline constexpr double kAngleUnitsPerTurn = 65536;
/// A mass or drag below this counts as none.
inline constexpr double kNegligible = 1e-6;

struct Inertia {
    double mass = 0;
    double drag = 0;
};

struct Motion {
    Vec3 displacement{0};
    Vec3 velocity{0};
};

/// The exact motion under a constant force and a drag proportional to velocity. With no mass or no drag, the force
/// acts as an acceleration.
[[nodiscard]] Motion moveAgainstDrag(const Vec3& velocity, const Vec3& force, const Inertia& inertia, double seconds);

/// Updates the actor's spin by the same law, and turns it by the new spin.
void rotate(const World& world, Actor& actor, const Vec3& torque, const Inertia& inertia, double seconds);

} // namespace trichord
