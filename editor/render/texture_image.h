#pragma once

#include "core/model/texture.h"
#include "editor/render/scene.h"

namespace trichord {

struct TextureImage {
    int width = 0;
    int height = 0;
    /// Top row first. Alpha is 0 where a lightmap has no effect; in a sky, where the near layer is clear.
    std::vector<Rgba> pixels;
    /// Only for a cut-out: white, and black in its holes.
    std::vector<Rgba> coverage;
};

/// The texture of that lower-case name in colour, or a purple and grey chequerboard if the set lacks it.
[[nodiscard]] TextureImage textureImage(const TextureSet* textures, std::string_view name);

} // namespace trichord
