#pragma once

#include "core/compile/light/emitter.h"
#include "core/compile/material.h"

namespace trichord {

/// What decides which lights and shadows a face gets.
struct Receiver {
    std::uint32_t model = 0;
    /// 0 if it ignores lights.
    std::uint32_t channels = 1;
    bool dirt = true;

    auto operator<=>(const Receiver&) const = default;
};

/// A face in level space.
struct SceneFace {
    Vec3f normal{0};
    Vec3f centre{0};
    float area = 0;
    std::uint32_t model = 0;
    /// In `LightScene::outlines`.
    Run outline;
};

struct SceneTexture {
    TextureRole role = TextureRole::Plain;
    /// Null if it is missing.
    const Texture* image = nullptr;
};

/// The level as lighting sees it.
class LightScene {
public:
    /// A use of a vertex by a face.
    struct Corner {
        std::uint32_t face = 0;
        /// The vertex before it in the face.
        std::uint32_t previous = 0;
    };

    LightScene(const CompiledLevel& compiled, const TextureSet& textureSet, LightQuality quality,
               Diagnostics& diagnostics);

    const CompiledLevel& level;
    WorldSettings world;
    /// Parallel to the level's faces.
    std::vector<SceneFace> faces;
    /// Parallel to `textureNames`.
    std::vector<SceneTexture> textures;

    /// The face's corners, less those that lie on a straight edge.
    [[nodiscard]] std::span<const Vec3f> outlineOf(std::uint32_t face) const {
        return faces[face].outline.of(m_outlines);
    }
    [[nodiscard]] const Surface& surfaceOf(std::uint32_t face) const {
        return level.surfaces[level.faces[face].surface];
    }
    [[nodiscard]] const BrushTraits& traitsOf(std::uint32_t face) const { return m_traits[surfaceOf(face).keys]; }
    [[nodiscard]] TextureRole roleOf(std::uint32_t face) const { return textures[surfaceOf(face).texture].role; }
    [[nodiscard]] Receiver receiverOf(std::uint32_t face) const;
    [[nodiscard]] std::span<const Corner> cornersAt(std::uint32_t vertex) const {
        return std::span(m_corners).subspan(m_firstCorner[vertex], m_firstCorner[vertex + 1] - m_firstCorner[vertex]);
    }
    [[nodiscard]] const Entity& entityOf(std::uint32_t model) const { return *m_modelEntities[model]; }
    /// Mid-grey if the texture is missing.
    [[nodiscard]] Colour averageColour(std::uint32_t texture) const;

    /// Whether the model has solid or sky within `margin` of the point.
    [[nodiscard]] bool isSolidAt(const Vec3f& point, std::uint32_t model = 0, double margin = 0) const;
    /// The point of the face that is nearest to a point in its plane.
    [[nodiscard]] Vec3f nearestPoint(std::uint32_t face, const Vec3f& point) const;

private:
    void shapeFace(std::uint32_t face);
    void indexCorners();

    const Palette& m_palette;
    std::vector<BrushTraits> m_traits;
    std::vector<const Entity*> m_modelEntities;
    std::vector<Vec3f> m_outlines;
    std::vector<std::uint32_t> m_firstCorner;
    std::vector<Corner> m_corners;
};

[[nodiscard]] inline float lengthSquared(const Vec3f& vector) {
    return glm::dot(vector, vector);
}

[[nodiscard]] inline Vec3f nearestOnSegment(const Vec3f& a, const Vec3f& b, const Vec3f& point) {
    const Vec3f edge = b - a;
    return a + edge * std::clamp(glm::dot(point - a, edge) / std::max(lengthSquared(edge), 1e-12F), 0.0F, 1.0F);
}

/// Two unit vectors at right angles to each other and to this one.
[[nodiscard]] inline std::array<Vec3f, 2> tangentsOf(const Vec3f& normal) {
    const Vec3f first =
        glm::normalize(glm::cross(normal, std::abs(normal.z) < 0.95F ? Vec3f(0, 0, 1) : Vec3f(1, 0, 0)));
    return {first, glm::cross(normal, first)};
}

/// Point `index` of `count` that are spread evenly over the unit disc.
[[nodiscard]] glm::vec2 discPoint(int index, int count);

} // namespace trichord
