#pragma once

#include "core/compile/light/lighting.h"
#include "editor/render/scene.h"

namespace trichord {

/// The brightness of each light style, where 256 leaves a lightmap as it is.
using StyleLevels = std::array<std::uint16_t, 256>;

/// Every face's lightmap in one image. Building one needs no OpenGL, so a worker can do it.
struct LightAtlas {
    /// A face with a style that flickers or pulses.
    struct AnimatedFace {
        glm::ivec2 corner{0};
        /// Its offset is into `animatedLuxels`.
        FaceLightmap lightmap;

        bool operator==(const AnimatedFace&) const = default;
    };

    glm::ivec2 size{0};
    /// With every style at rest.
    std::vector<Rgba> pixels;
    /// Parallel to `LevelMesh::vertices`, from 0 to 1.
    std::vector<glm::vec2> coordinates;

    /// They lie in the first `animatedRows`, so that only those are uploaded again.
    std::vector<AnimatedFace> animated;
    int animatedRows = 0;
    std::vector<Luxel> animatedLuxels;
    std::vector<std::uint8_t> stylesOff;

    /// Quake's standard styles at that time; with none, each burns steadily.
    [[nodiscard]] StyleLevels levelsAt(std::optional<double> seconds) const;
    [[nodiscard]] std::vector<Rgba> animatedPixels(const StyleLevels& levels) const;

    bool operator==(const LightAtlas&) const = default;
};

[[nodiscard]] LightAtlas buildLightAtlas(const CompiledLevel& level, const Lighting& lighting);

} // namespace trichord
