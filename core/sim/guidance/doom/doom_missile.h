#pragma once

#include "core/model/doom_seeker_fields.h"
#include "core/sim/guidance/doom/doom_math.h"
#include "core/sim/weapons/weapon_state.h"

// How one Doom missile moves and steers, with no knowledge of the world.
namespace trichord::doom {

inline constexpr Angle kTracerStep = 0x0C000000;

/// From the missile to its target's feet.
struct Sighting {
    Fixed dx = 0;
    Fixed dy = 0;
    Fixed dz = 0;
    Fixed height = 0;
};

/// It lives in a shot's `GuidanceState`. The position is the shot's own.
struct Missile {
    Angle angle = 0;
    std::array<Fixed, 3> momentum{};
    std::int64_t frame = 0;
    std::int64_t countdown = 0;

    // For explanations.
    bool hasFlown = false;
    std::int64_t skippedTracers = 0;
    /// The last tic on which it steered, or 0, and the tics between the last two.
    std::int64_t steeredAt = 0;
    std::int64_t steeringPeriod = 0;
    /// The size of its last turn, and of the error left after it.
    Angle turn = 0;
    Angle error = 0;

    [[nodiscard]] static Missile of(const GuidanceState& state);
    void storeIn(GuidanceState& state) const;

    /// Points the horizontal momentum along the angle.
    void redirect(Fixed speed);
    /// Clamps the momentum, and returns how far it goes in a tic.
    [[nodiscard]] std::array<Fixed, 3> move(DoomEngine engine);
    /// A_SeekTracer.
    void seek(const Sighting& target, Fixed speed, Angle threshold, Angle maxTurn);
    /// A_Tracer, on a tic on which it acts.
    void trace(const Sighting& target, Fixed speed);
};

/// The smaller way round.
[[nodiscard]] constexpr Angle angleBetween(Angle a, Angle b) {
    return std::min<Angle>(a - b, b - a);
}

} // namespace trichord::doom
