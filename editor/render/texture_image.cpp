#include "editor/render/texture_image.h"

#include "core/compile/material.h"
#include "importers/wad/palette.h"

namespace trichord {
namespace {

TextureImage placeholder() {
    constexpr int kSize = 64;
    constexpr int kSquare = kSize / 2;
    TextureImage image{kSize, kSize, {}};
    for (int y = 0; y < kSize; ++y) {
        for (int x = 0; x < kSize; ++x) {
            const Rgba square = (x < kSquare) == (y < kSquare) ? Rgba{128, 100, 144} : Rgba{112, 112, 118};
            image.pixels.push_back(x % kSquare == 0 || y % kSquare == 0 ? square.dimmed(0.75) : square);
        }
    }
    return image;
}

TextureImage inColour(const Texture& texture, const Palette& palette, TextureRole role) {
    TextureImage image{texture.width, texture.height};
    for (const std::size_t index : std::span(texture.pixels).first(std::size_t{1} * texture.width * texture.height)) {
        const bool hole = role == TextureRole::Cutout && index == 255;
        const bool clear = role == TextureRole::Sky ? index == 0 : !texture.palette && index >= kFirstFullbright;
        const Rgba colour{palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]};
        image.pixels.push_back(hole ? Rgba{0, 0, 0, 0} : colour.faded(clear ? 0 : 1));
        if (role == TextureRole::Cutout) {
            image.coverage.push_back(Rgba().dimmed(hole ? 0 : 1));
        }
    }
    return image;
}

} // namespace

TextureImage textureImage(const TextureSet* textures, std::string_view name) {
    const TextureRole role = roleOfTexture(name);
    if (textures != nullptr && textures->byName.contains(name)) {
        const Texture& texture = *textures->byName.find(name)->second;
        const auto count = static_cast<std::size_t>(texture.width) * texture.height;
        if (count > 0 && texture.pixels.size() >= count) {
            return inColour(texture, texture.palette ? *texture.palette : textures->palette, role);
        }
    }
    TextureImage image = placeholder();
    image.coverage.resize(role == TextureRole::Cutout ? image.pixels.size() : 0);
    return image;
}

} // namespace trichord
