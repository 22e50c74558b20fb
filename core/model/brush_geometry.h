#pragma once

#include "core/geometry/box.h"
#include "core/geometry/plane.h"
#include "core/model/level.h"

#include <span>

namespace trichord {

/// Texel coordinates as a function of position: u = dot(uAxis, p) + offset.x, and likewise v.
struct TextureMapping {
    Vec3 uAxis{1, 0, 0};
    Vec3 vAxis{0, -1, 0};
    Vec2 offset{0};

    [[nodiscard]] Vec2 texel(const Vec3& point) const {
        return Vec2(glm::dot(uAxis, point), glm::dot(vAxis, point)) + offset;
    }
    bool operator==(const TextureMapping&) const = default;
};

/// Axes that cannot project onto the plane are replaced by the Standard ones.
[[nodiscard]] TextureMapping textureMapping(const TextureProjection& projection, const Vec3& normal);

/// One polygon for each face, counter-clockwise from outside; a face that does not touch the brush has an empty one.
/// No polygons at all if the faces enclose no finite volume.
[[nodiscard]] std::vector<std::vector<Vec3>> brushPolygons(const Brush& brush);

[[nodiscard]] BrushFace faceOnPlane(const Plane& plane, std::string texture);
[[nodiscard]] Brush boxBrush(EntityId owner, const Box& box, const std::string& texture);

} // namespace trichord
