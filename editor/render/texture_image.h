#pragma once

#include "core/model/texture.h"
#include "editor/render/scene.h"

namespace trichord {

struct TextureImage {
    int width = 0;
    int height = 0;
    /// Top row first.
    std::vector<Rgba> pixels;
};

/// The texture of that lower-case name in colour, or a purple and grey chequerboard if the set lacks it.
[[nodiscard]] TextureImage textureImage(const TextureSet* textures, std::string_view name);

} // namespace trichord
