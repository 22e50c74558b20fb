#include "editor/render/texture_image.h"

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

} // namespace

TextureImage textureImage(const TextureSet* textures, std::string_view name) {
    if (textures == nullptr || !textures->byName.contains(name)) {
        return placeholder();
    }
    const Texture& texture = *textures->byName.find(name)->second;
    const auto count = static_cast<std::size_t>(texture.width) * texture.height;
    if (count == 0 || texture.pixels.size() < count) {
        return placeholder();
    }
    const Palette& palette = texture.palette ? *texture.palette : textures->palette;
    TextureImage image{texture.width, texture.height, {}};
    image.pixels.reserve(count);
    for (const std::size_t index : std::span(texture.pixels).first(count)) {
        const bool hole = index == 255 && name.starts_with('{');
        image.pixels.push_back(hole ? Rgba{0, 0, 0, 0}
                                    : Rgba{palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]});
    }
    return image;
}

} // namespace trichord
