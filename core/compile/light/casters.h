#pragma once

#include "core/compile/light/scene.h"

namespace trichord {

/// Whose shadow ray this is.
struct RayOwner {
    std::uint32_t model = 0;
    /// Only faces on one of these channels stop it.
    std::uint32_t channels = 1;
};

/// When a face that does not stop every ray stops one.
struct ShadowRule {
    std::uint32_t model = 0;
    std::uint32_t channels = 1;
    bool onItself = true;
    bool onWorld = true;
    bool onOthers = true;
    /// A fence's picture, and where that lies in level space.
    const Texture* holes = nullptr;
    TextureMapping mapping;

    [[nodiscard]] bool stops(const RayOwner& owner, const Vec3f& point) const;
};

struct CasterMesh {
    /// The face of an invisible brush.
    static constexpr std::uint32_t kNoFace = ~1U;

    std::vector<Vec3f> vertices;
    /// A triangle repeats its last corner.
    std::vector<std::array<std::uint32_t, 4>> quads;
    /// For each quad.
    std::vector<std::uint32_t> faces;
    /// For each quad, or empty.
    std::vector<ShadowRule> rules;
};

/// Everything that casts a shadow, sky included.
struct Casters {
    /// Stops every ray on channel 1.
    CasterMesh plain;
    CasterMesh ruled;
    /// The brush entities that shadow everything.
    std::vector<std::uint32_t> models;
};

[[nodiscard]] Casters findCasters(const LightScene& scene);

} // namespace trichord
