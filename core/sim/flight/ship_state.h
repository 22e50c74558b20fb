#pragma once

#include "core/geometry/vec.h"
#include "core/sim/clock.h"
#include "core/sim/controls.h"

namespace trichord {

class StateHasher;

/// For a ship whose physics keeps a rate of its own. Each tick is worked out as it begins, and its move is then paid
/// out over the world's steps.
struct TickedMotion {
    /// The next tick to begin.
    std::int64_t tick = 0;
    /// What the ship drives itself at, and what it has been pushed at. Level units a second; Forsaken keeps the first
    /// in the ship's own axes.
    Vec3 own{0};
    Vec3 push{0};
    /// What is left of the present tick's move, and when that tick ends.
    Vec3 pending{0};
    Nanoseconds ends = 0;
    /// As the last step left the actor, to tell when something else has moved or pushed it.
    Vec3 position{0};
    Vec3 velocity{0};
    /// The last move that Forsaken's feelers tested.
    Vec3 intended{0};
    /// Where it respawns.
    Vec3 home{0};
};

/// The latest thing that a ship ran into.
struct LastContact {
    Nanoseconds time = -3600 * kSecond;
    Vec3 point{0};
    Vec3 normal{0};
};

struct ShipState {
    static constexpr double kFullTank = 5;
    static constexpr double kMostEnergy = 200;

    Controls controls;
    /// In angle units; already part of the orientation.
    double turnRoll = 0;
    /// Seconds of afterburner.
    double tank = kFullTank;
    double energy = 100;
    /// Each adds to the row's field of the same name.
    bool afterburnerItem = false;
    bool afterburnerLocked = false;
    /// Whether it has let go of the afterburner since its tank was full.
    bool punchSpent = false;
    bool touchedWall = false;
    /// On a wall, for good.
    bool stuck = false;
    /// It hit a wall with no bounces left, and goes at the end of the step.
    bool wrecked = false;
    std::int64_t bounces = 0;
    double wiggleScale = 1;
    /// Seconds since it last thrust, turned or fired, and since it last fired.
    double idleFor = 0;
    double unfiredFor = 3600;
    Nanoseconds nextWallDamage = 0;
    LastContact contact;
    TickedMotion ticked;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
