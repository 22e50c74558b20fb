#pragma once

#include "core/sim/world.h"

// What shots can hit and seek, and where it is.
namespace trichord {

[[nodiscard]] inline Vec3 unitOr(const Vec3& vector, const Vec3& otherwise) {
    const double length = glm::length(vector);
    return length > 1e-12 ? vector / length : otherwise;
}

/// Whether a shot has health and has not ended.
[[nodiscard]] bool canBeShot(const Actor& shot);
/// Whether missiles and spams look for a body: clutter, powerups and buildings without a mind are not.
[[nodiscard]] bool isSeekable(const Actor& body);
/// Whether knockback moves it.
[[nodiscard]] bool isMovable(const Actor& actor);

/// Where an actor is at a time in or near the step under way, once the bodies have moved.
[[nodiscard]] Vec3 positionAt(const World& world, const Actor& actor, Nanoseconds time);

/// Visits the bodies, then the shots with health that are not of this shot's family, that may be near a segment.
void forEachTargetAlong(const World& world, const Actor& shot, const Vec3& from, const Vec3& delta, double radius,
                        FunctionRef<void(const Actor&)> visit);

struct TargetSearch {
    SpamTarget kind = SpamTarget::Enemies;
    Vec3 direction{1, 0, 0};
    /// Of the largest angle off `direction`.
    double cosine = -1;
    /// To the target's centre, in level units.
    double reach = 0;
};

/// Whether the target is of the kind, near enough, within the angle, uncloaked and in sight.
[[nodiscard]] bool searchAccepts(const World& world, const Actor& seeker, const TargetSearch& search,
                                 const Actor& target);
/// The nearest that is. Null if none.
[[nodiscard]] const Actor* nearestTarget(const World& world, const Actor& seeker, const TargetSearch& search);

} // namespace trichord
