#include "core/authoring/texture_lock.h"

#include "core/authoring/brush_shape.h"
#include "core/base/math.h"
#include "core/geometry/tolerance.h"

#include <cmath>

namespace trichord {
namespace {

/// Keeps each axis's length and each scale's sign.
void setValveAxes(TextureProjection& projection, const TextureMapping& mapping) {
    for (int index = 0; index < 2; ++index) {
        const Vec3& wanted = index == 0 ? mapping.uAxis : mapping.vAxis;
        Vec3& axis = (*projection.axes)[index];
        const double length = glm::length(axis) > tolerance::kEditNoise ? glm::length(axis) : 1;
        const double scale = (projection.scale[index] < 0 ? -length : length) / glm::length(wanted);
        axis = denoised(wanted * scale);
        projection.scale[index] = denoised(scale);
    }
}

bool setStandardAxes(TextureProjection& projection, const TextureMapping& mapping, const Vec3& normal) {
    const TextureMapping base = textureMapping({}, normal);
    const Vec3 depth = glm::cross(base.uAxis, base.vAxis);
    // The same function on the plane, written without the axis that Quake projects along.
    const auto flattened = [&](const Vec3& axis) {
        const Vec3 flat = axis - normal * (glm::dot(axis, depth) / glm::dot(normal, depth));
        return Vec2(glm::dot(flat, base.uAxis), -glm::dot(flat, base.vAxis));
    };
    const Vec2 u = flattened(mapping.uAxis);
    const Vec2 v = flattened(mapping.vAxis);
    if (std::abs(u.x * v.y - u.y * v.x) <= 1e-9 * glm::length(u) * glm::length(v)) {
        return false;
    }
    const double sign = projection.scale.x < 0 ? -1 : 1;
    const Vec2 turn = glm::normalize(u) * sign;
    const double degrees = denoised(math::degrees(math::atan2(turn.y, turn.x)));
    if (denoised(std::remainder(degrees - projection.rotation, 360)) != 0) {
        projection.rotation = degrees < 0 ? degrees + 360 : degrees;
    }
    projection.scale = {denoised(sign / glm::length(u)), denoised(1 / glm::dot(v, Vec2(turn.y, -turn.x)))};
    return std::abs(glm::dot(turn, glm::normalize(v))) < tolerance::kEditNoise;
}

void anchorTexel(BrushFace& face, const Vec3& point, const Vec2& texel) {
    const Vec2 offset = face.projection.offset + texel - mappingOf(face).texel(point);
    face.projection.offset = {denoised(offset.x), denoised(offset.y)};
}

} // namespace

TextureMapping mappingOf(const BrushFace& face) {
    return textureMapping(face.projection, planeOf(face).normal);
}

bool setMapping(BrushFace& face, const TextureMapping& mapping, const Vec3& anchor) {
    bool exact = true;
    if (face.projection.axes) {
        setValveAxes(face.projection, mapping);
    } else {
        exact = setStandardAxes(face.projection, mapping, planeOf(face).normal);
    }
    anchorTexel(face, anchor, mapping.texel(anchor));
    return exact;
}

bool setFaceFormat(BrushFace& face, bool valve) {
    if (face.projection.axes.has_value() == valve) {
        return true;
    }
    if (valve) {
        const TextureMapping unscaled = textureMapping({.rotation = face.projection.rotation}, planeOf(face).normal);
        face.projection.axes = {unscaled.uAxis, unscaled.vAxis};
        return true;
    }
    const TextureMapping mapping = mappingOf(face);
    face.projection.axes.reset();
    return setMapping(face, mapping, face.points[1]);
}

bool transformFace(BrushFace& face, const Affine& change, bool textureLock, const Vec3& anchor) {
    const TextureMapping before = mappingOf(face);
    for (Vec3& point : face.points) {
        point = denoised(change.point(point));
    }
    if (change.determinant() < 0) {
        std::swap(face.points[0], face.points[2]);
    }
    if (!textureLock) {
        if (face.projection.axes && !change.onlyMoves()) {
            face = faceLike({&face, 1}, face.points);
        }
        return true;
    }
    TextureMapping after{change.gradient(before.uAxis), change.gradient(before.vAxis)};
    after.offset = before.offset - after.texel(change.shift);
    if (change.onlyMoves()) {
        face.projection.offset = {denoised(after.offset.x), denoised(after.offset.y)};
        return true;
    }
    return setMapping(face, after, change.point(anchor));
}

} // namespace trichord
