#pragma once

#include "core/sim/aircraft/airframe.h"

// Where an aircraft's bounding square, wings and fuselage meet the level and other bodies.
namespace trichord {

/// In knots: a taxiing aircraft that is no faster stops at an obstacle, and may cross any slope that it can climb.
inline constexpr double kTaxiKnots = 20;

/// What stands under the bounding square.
struct Support {
    /// How far the aircraft must rise to rest on it. Negative if there is a gap.
    double rise = 0;
    Vec3 normal{0, 0, 1};
};
/// The highest within `gap` level units below the square.
[[nodiscard]] std::optional<Support> supportUnder(const Airframe& frame, double gap);
/// In level units: the highest step that its wheels roll over, up or down.
[[nodiscard]] double kerbHeightOf(const Airframe& frame);
/// In degrees from level.
[[nodiscard]] double slopeOf(const Vec3& normal);

struct Strike {
    Contact contact;
    /// Null for the level.
    const Actor* body = nullptr;
    /// By a corner of the square, as in a landing.
    bool underneath = false;
};
/// The first thing met on the way from `before` to where it now is. On the ground, kerbs do not count.
[[nodiscard]] std::optional<Strike> firstStrike(const Airframe& frame, const Pose& before);

/// Reports the reason, which reads on from "crashed: ", and wrecks it. `other` may be null.
void crashAircraft(Airframe& frame, const std::string& reason, const Actor* other, double slope);
/// The same, for flying or rolling into something.
void crashInto(Airframe& frame, const Strike& strike);

/// After a move through the air from `before`: lands or crashes it if it met anything.
void meetGround(Airframe& frame, const Pose& before);

} // namespace trichord
