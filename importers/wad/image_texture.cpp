#include "importers/wad/image_texture.h"

#include "core/geometry/vec.h"

#include <glm/vec4.hpp>

#include <algorithm>
#include <span>

namespace trichord {
namespace {

using Texel = glm::ivec4;

constexpr int kHoleIndex = 255;
constexpr int kHalfOpaque = 128;

/// The mean of each square of `step` pixels, in the image stretched to that size.
void appendMipLevel(const RgbaImage& image, int width, int height, int step, std::vector<Texel>& texels) {
    for (int top = 0; top < height; top += step) {
        for (int left = 0; left < width; left += step) {
            Texel sum(0);
            for (int each = 0; each < step * step; ++each) {
                const std::size_t x = (left + each % step) * image.width / width;
                const std::size_t y = (top + each / step) * image.height / height;
                const std::uint8_t* pixel = &image.bytes[4 * (y * image.width + x)];
                sum += Texel(pixel[0], pixel[1], pixel[2], pixel[3]);
            }
            texels.push_back(sum / (step * step));
        }
    }
}

/// The texels whose colours agree in their five high bits.
struct ColourBin {
    Vec3 sum{0};
    double count = 0;
    int index = 0;

    [[nodiscard]] Vec3 mean() const { return sum / count; }
};

std::size_t binOf(const Texel& texel) {
    return (texel.x >> 3 << 10) | (texel.y >> 3 << 5) | (texel.z >> 3);
}

struct ColourGroup {
    std::span<ColourBin*> bins;
    Vec3 mean{0};
    /// Summed over its texels, for each component.
    Vec3 squaredError{0};

    explicit ColourGroup(std::span<ColourBin*> members) : bins(members) {
        ColourBin all;
        for (const ColourBin* bin : bins) {
            all = {all.sum + bin->sum, all.count + bin->count};
        }
        mean = all.mean();
        for (const ColourBin* bin : bins) {
            squaredError += (bin->mean() - mean) * (bin->mean() - mean) * bin->count;
        }
    }

    [[nodiscard]] double worstError() const { return std::max({squaredError.x, squaredError.y, squaredError.z}); }
};

/// Cuts the worst group at its mean until the palette is full, and gives each bin its index.
Palette chooseColours(std::vector<ColourBin>& bins) {
    std::vector<ColourBin*> used;
    for (ColourBin& bin : bins) {
        if (bin.count > 0) {
            used.push_back(&bin);
        }
    }
    std::vector<ColourGroup> groups;
    if (!used.empty()) {
        groups.emplace_back(used);
    }
    while (!groups.empty() && groups.size() < kHoleIndex) {
        const auto worst = std::ranges::max_element(groups, {}, &ColourGroup::worstError);
        const ColourGroup group = *worst;
        if (group.worstError() < 0.5) {
            break;
        }
        int axis = 0;
        while (group.squaredError[axis] < group.worstError()) {
            ++axis;
        }
        const auto upper = std::ranges::partition(
            group.bins, [&](const ColourBin* bin) { return bin->mean()[axis] < group.mean[axis]; });
        *worst = ColourGroup(group.bins.first(group.bins.size() - upper.size()));
        groups.emplace_back(group.bins.last(upper.size()));
    }
    Palette palette{};
    for (std::size_t index = 0; index < groups.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            palette[3 * index + axis] = static_cast<std::uint8_t>(std::lround(groups[index].mean[axis]));
        }
        for (ColourBin* bin : groups[index].bins) {
            bin->index = static_cast<int>(index);
        }
    }
    return palette;
}

} // namespace

Texture textureFromImage(std::string name, const RgbaImage& image) {
    const bool fence = name.starts_with('{');
    const auto isHole = [fence](const Texel& texel) { return fence && texel.w < kHalfOpaque; };
    Texture texture{std::move(name), (image.width + 15) / 16 * 16, (image.height + 15) / 16 * 16};
    std::vector<Texel> texels;
    for (const int step : {1, 2, 4, 8}) {
        appendMipLevel(image, texture.width, texture.height, step, texels);
    }
    std::vector<ColourBin> bins(binOf(Texel(255)) + 1);
    for (const Texel& texel : texels) {
        if (!isHole(texel)) {
            bins[binOf(texel)].sum += Vec3(texel);
            ++bins[binOf(texel)].count;
        }
    }
    texture.palette = std::make_shared<const Palette>(chooseColours(bins));
    texture.pixels.reserve(texels.size());
    for (const Texel& texel : texels) {
        texture.pixels.push_back(static_cast<std::uint8_t>(isHole(texel) ? kHoleIndex : bins[binOf(texel)].index));
    }
    return texture;
}

} // namespace trichord
