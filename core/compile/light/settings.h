#pragma once

#include "core/compile/light/key_reader.h"
#include "core/compile/light/lighting.h"

#include <cmath>

namespace trichord {

/// How much a light is dimmed in corners.
struct DirtResponse {
    /// 0 for not at all.
    float scale = 0;
    float gain = 1;

    /// The share of light that is left. Occlusion runs from 0 in the open to 1.
    [[nodiscard]] float at(float occlusion) const {
        if (scale == 0 || occlusion <= 0) {
            return 1;
        }
        return 1 - std::min(1.0F, scale * (gain == 1 ? occlusion : std::pow(occlusion, gain)));
    }
};

/// Worldspawn's keys, as the quality leaves them.
struct WorldSettings {
    LightQuality quality = LightQuality::Full;
    float fadeScale = 1;
    /// Lightmap steps for each unit of light.
    float range = 0.5F;
    float gamma = 1;
    float angleScale = 0.5F;
    float maxLight = 0;
    float minLight = 0;
    Colour minLightTint{1};
    DirtResponse minLightDirt;

    bool dirt = false;
    DirtResponse dirtResponse;
    float dirtDepth = 128;
    float dirtAngle = 88;

    int bounces = 0;
    float bounceScale = 1;
    float bounceColourScale = 0;
    bool bounceStyled = false;

    bool spotAutoFalloff = false;
    bool surfaceRadiosity = false;
    float surfaceScale = 1;
    float surfaceGlow = 1;
    int firstSwitchedStyle = 32;
    int switchedStyleLimit = 64;

    [[nodiscard]] DirtResponse dirtIf(bool wanted) const {
        return wanted && quality != LightQuality::Draft ? dirtResponse : DirtResponse();
    }
};

[[nodiscard]] WorldSettings readWorldSettings(const KeyReader& keys, LightQuality quality);

/// The keys of the entity that owns a brush.
struct BrushTraits {
    float minLight = 0;
    Colour minLightTint{1};
    /// Lower-case texture names.
    std::vector<std::string> minLightExcluded;
    float maxLight = 0;
    float saturation = 1;

    /// Positive casts shadows and negative casts none; at 0 only the world does.
    int shadow = 0;
    bool shadowsSelf = false;
    bool shadowsWorld = false;
    std::uint32_t channels = 1;
    bool ignoresLights = false;
    bool dirt = true;
    bool bounces = true;
    int surfaceGroup = 0;

    /// In degrees; 0 for flat shading.
    float smoothAngle = 0;
    float concaveSmoothAngle = 0;
    int smoothGroup = 0;
};

/// Parallel to `brushKeys`.
[[nodiscard]] std::vector<BrushTraits> readBrushTraits(const CompiledLevel& level, Diagnostics& diagnostics);

} // namespace trichord
