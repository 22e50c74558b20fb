#pragma once

#include "core/compile/light/scene.h"

namespace trichord {

/// A point in the plane of a face.
struct FacePoint {
    std::uint32_t face = 0;
    Vec3f point{0};
};

/// Phong shading: normals that turn gradually from one face to the next.
class Smoothing {
public:
    explicit Smoothing(const LightScene& scene);

    [[nodiscard]] bool isSmooth(std::uint32_t face) const { return m_scene.traitsOf(face).smoothAngle > 0; }
    /// Folds a point that lies beyond a smooth edge onto the face there.
    [[nodiscard]] FacePoint wrap(FacePoint at) const;
    /// At a point of the face.
    [[nodiscard]] Vec3f normalAt(const FacePoint& at) const;

private:
    [[nodiscard]] bool joins(std::uint32_t face, std::uint32_t other) const;
    [[nodiscard]] Vec3f positionOf(std::uint32_t face, std::uint32_t vertex) const;
    [[nodiscard]] Vec3f cornerNormal(std::uint32_t face, std::uint32_t vertex) const;
    [[nodiscard]] std::optional<FacePoint> foldOnce(const FacePoint& at) const;

    const LightScene& m_scene;
    /// Parallel to `faceVertices`, or empty if nothing is smooth.
    std::vector<Vec3f> m_normals;
};

} // namespace trichord
