#pragma once

#include "core/geometry/vec.h"

#include <cstdint>
#include <optional>

namespace trichord {

/// Level units. A swept sphere stops this far from a solid, so that rounding never puts it inside.
inline constexpr double kContactSkin = 1.0 / 64;

struct Contact {
    /// How much of the move can be made.
    double fraction = 0;
    /// Out of the wall, towards the sphere's centre.
    Vec3 normal{0, 0, 1};
    /// Index into the level's models: 0 for the world and the terrain, or else a brush entity.
    std::uint32_t model = 0;
    bool onTerrain = false;
};

/// From a solid's surface to a point.
struct Separation {
    /// Negative inside.
    double distance = 0;
    Vec3 normal{0, 0, 1};
};

/// Level units. A move that closes on a solid by less than this runs along it.
inline constexpr double kParallelMove = 1e-9;

/// Where a point, from `fraction` of its move on, first comes within `distance` of anything convex that has a
/// `separation`. That distance is a convex function of time, so Newton's method cannot step past a contact.
template <typename Solid>
[[nodiscard]] std::optional<Contact> approachSolid(const Solid& solid, const Vec3& from, const Vec3& delta,
                                                   double distance, double fraction) {
    constexpr double kArrived = 1e-5;
    // Enough for a grazing approach, which only halves the distance left each time.
    constexpr int kMostSteps = 64;
    for (int step = 0; fraction <= 1; ++step) {
        const Separation apart = solid.separation(from + delta * fraction);
        const double closing = -glm::dot(apart.normal, delta);
        if (closing <= kParallelMove) {
            break;
        }
        if (apart.distance <= distance + kArrived || step == kMostSteps) {
            return Contact{fraction, apart.normal};
        }
        fraction += (apart.distance - distance) / closing;
    }
    return std::nullopt;
}

/// A move counts as a contact only if it would use up half of the skin, and then stops at the whole skin. So a sphere
/// that rests on one solid passes over the edges of its neighbours without feeling them. It is known to be clear of
/// that half until the fraction `clearUntil`.
template <typename Solid>
[[nodiscard]] std::optional<Contact> sweepAgainstSolid(const Solid& solid, const Vec3& from, const Vec3& delta,
                                                       double radius, double clearUntil = 0) {
    const auto contact = approachSolid(solid, from, delta, radius + kContactSkin / 2, clearUntil);
    return contact ? approachSolid(solid, from, delta, radius + kContactSkin, 0).value_or(*contact) : contact;
}

} // namespace trichord
