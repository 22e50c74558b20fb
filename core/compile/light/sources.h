#pragma once

#include "core/compile/light/scene.h"

namespace trichord {

/// The least light on a face that is itself a light.
struct Glow {
    std::uint8_t style = 0;
    Colour light{0};
};

struct LightSources {
    std::vector<Emitter> emitters;
    /// By face.
    std::map<std::uint32_t, Glow> glows;
};

/// Every light, sun and glowing surface. Gives `lighting` the styles of switchable lights, and any warnings.
[[nodiscard]] LightSources findSources(const LightScene& scene, Lighting& lighting);

/// Copies a light over the faces that its `_surface` key names.
void addSurfaceLights(const LightScene& scene, const KeyReader& keys, Emitter pattern, LightSources& sources);

} // namespace trichord
