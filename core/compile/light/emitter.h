#pragma once

#include "core/compile/light/settings.h"

namespace trichord {

using Vec3f = glm::vec3;

enum class Falloff : std::uint8_t { Linear, Inverse, InverseSquare, None, SoftInverseSquare, Area };

/// How a layer of light combines with the rest.
enum class Blend : std::uint8_t {
    Add,
    /// Raises what is darker.
    Floor,
    Subtract,
    /// Never drawn: what `_bouncescale` adds to the light that bounces, or takes from it.
    BounceOnly,
};

/// One point of an emitter, or one direction of the sky.
struct Lamp {
    /// For the sky, how far rays start from their samples.
    Vec3f origin{0};
    /// The way it shines.
    Vec3f axis{0, 0, -1};
    float weight = 1;
};

/// Lamps that lie close together and share their settings.
struct Emitter {
    static constexpr float kUnitDistance = 128;
    static constexpr float kAreaHotspot = 16;
    static constexpr std::int32_t kAnySky = -1;

    std::vector<Lamp> lamps;
    /// Never negative: `blend` has the sign.
    float brightness = 300;
    Colour tint{1};
    Blend blend = Blend::Add;
    std::uint8_t style = 0;
    Falloff falloff = Falloff::Linear;
    /// Multiplies distances.
    float fade = 1;
    float angleScale = 0.5F;
    bool spot = false;
    /// Cosines of the angles from a spotlight's axis to its edge, and to where it starts to fade.
    float outerCone = -1;
    float innerCone = -1;
    DirtResponse dirt;
    float bounceScale = 1;
    std::uint32_t channels = 1;
    std::uint32_t shadowChannels = 1;
    /// Shines in through sky faces, along each lamp's axis.
    bool sky = false;
    /// Index into `textureNames`.
    std::int32_t skyTexture = kAnySky;
    /// Its shadows are so blurred that supersampling would add nothing.
    bool soft = false;

    /// Of a lamp with weight 1, met head on.
    [[nodiscard]] float strengthAt(float distance) const {
        const float scaled = std::max(distance * fade, 0.01F);
        const auto squared = [](float value) { return value * value; };
        switch (falloff) {
        case Falloff::Linear:
            return std::max(0.0F, brightness - scaled);
        case Falloff::Inverse:
            return brightness * kUnitDistance / scaled;
        case Falloff::InverseSquare:
            return brightness * squared(kUnitDistance / scaled);
        case Falloff::SoftInverseSquare:
            return brightness * squared(kUnitDistance / (scaled + kUnitDistance));
        case Falloff::Area:
            return brightness / squared(std::max(scaled, kAreaHotspot));
        case Falloff::None:
            break;
        }
        return brightness;
    }

    /// The inverse of `strengthAt`: 0 if it is never that strong, and infinite if it never fades so far.
    [[nodiscard]] float distanceAt(float strength) const;
};

[[nodiscard]] bool isLight(const Entity& entity);

/// A light entity as one lamp. `target` is where the entity that it targets stands.
[[nodiscard]] Emitter readEmitter(const KeyReader& keys, const std::optional<Vec3>& target, const WorldSettings& world);

} // namespace trichord
