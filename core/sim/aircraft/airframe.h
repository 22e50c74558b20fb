#pragma once

#include "core/model/aircraft_figures.h"
#include "core/sim/world.h"

// What the flight models and the ground share.
namespace trichord {

/// An aircraft during one short stretch of a step.
struct Airframe {
    Airframe(World& inWorld, Actor& flown, double stretch);

    World& world;
    Actor& actor;
    const AircraftRow& row;
    AircraftState& state;
    double seconds;
    /// In level units.
    double foot;
    /// Pitch, heading and bank, each within ±1.
    Vec3 stick;

    /// In feet a second.
    [[nodiscard]] Vec3 velocity() const { return actor.velocity / foot; }
    void setVelocity(const Vec3& feetASecond) { actor.velocity = feetASecond * foot; }
    /// The least speed for level flight in its present model, in feet a second.
    [[nodiscard]] double slowestSpeed() const;
    /// The share of a gap that is closed in this stretch, if it shrinks by e in each `lag` seconds.
    [[nodiscard]] double shareSettled(double lag) const;
    /// Brings the turn rates towards these, in degrees a second, and turns by them.
    void turn(Vec3 rates);
};

/// In degrees a second: the fastest that the nose rises on the ground, or until it is well clear of it.
inline constexpr double kRotationRate = 8;

} // namespace trichord
