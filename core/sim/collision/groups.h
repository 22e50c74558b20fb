#pragma once

#include "core/sim/collision/collision_level.h"

// Forsaken's tests, which use the level's tree. A group is a zone, and its tree is the part that holds its leafs.
namespace trichord {

[[nodiscard]] bool pointInsideGroup(const CollisionLevel& level, std::int32_t group, const Vec3& point);

struct GroupRay {
    /// The one in which the ray ended.
    std::int32_t group = -1;
    int portalsCrossed = 0;
    std::optional<Contact> wall;
};

/// Follows a ray from the group that holds its start. Where it leaves a group within `tolerance` of a portal's plane
/// and outline, heading out, it goes on in the neighbour; anywhere else it has hit a wall. From outside every group it
/// hits nothing.
[[nodiscard]] GroupRay rayThroughGroups(const CollisionLevel& level, const Vec3& from, const Vec3& delta,
                                        double tolerance);

/// Where a segment goes from outside liquid lava into it.
[[nodiscard]] std::optional<Contact> lavaSurfaceAlong(const CompiledLevel& level, const Vec3& from, const Vec3& delta);

} // namespace trichord
