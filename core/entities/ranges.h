#pragma once

#include "core/entities/definitions.h"
#include "core/model/project.h"

namespace trichord {

/// A sphere or a cone about an entity's origin. Lights have `lightReach`.
struct EntityRange {
    std::string name;
    double radius = 0;
    /// Degrees from where it faces to the cone's edge; 180 for a sphere.
    double halfAngle = 180;
};

/// A robot's view and the distance at which it circles, from its row, and any key that is a radius or a range.
[[nodiscard]] std::vector<EntityRange> rangesOf(const Project& project, const Entity& entity);

/// From `mangle`, `angles` or `angle`, in which -1 is up and -2 is down. Nothing if it has none of them.
[[nodiscard]] std::optional<Vec3> facingOf(const Entity& entity);

} // namespace trichord
