#include "importers/bsp/texture_lump.h"

#include "core/base/text.h"
#include "importers/wad/palette.h"

#include <algorithm>
#include <set>

namespace trichord {
namespace {

constexpr std::size_t kNameBytes = 16;
constexpr int kMipLevels = 4;
constexpr Vec3 kSkyBlue{120, 140, 220};

Texture standIn(const std::string& name, const Palette& palette) {
    // Engines cut a sky into two layers of this size.
    const bool sky = lowercase(name).starts_with("sky");
    Texture texture{.name = name, .width = sky ? 256 : 32, .height = sky ? 128 : 32};
    // A sky is plain blue, since the box around a level with terrain has one that its author never chose.
    const std::array shades{nearestColour(palette, sky ? kSkyBlue : Vec3(88)),
                            nearestColour(palette, sky ? kSkyBlue : Vec3(120))};
    for (int level = 0; level < kMipLevels; ++level) {
        for (int y = 0; y < texture.height; y += 1 << level) {
            for (int x = 0; x < texture.width; x += 1 << level) {
                texture.pixels.push_back(shades[(x / 16 + y / 16) % 2]);
            }
        }
    }
    return texture;
}

/// Engines stop at an animation with a gap, so each used frame brings all earlier ones and any later that exist.
std::vector<std::string> withAnimationFrames(std::span<const std::string> names, const TextureSet& textures) {
    std::vector<std::string> all(names.begin(), names.end());
    std::set<std::string> known;
    std::ranges::transform(names, std::inserter(known, known.end()), lowercase);
    for (const std::string& name : names) {
        if (name.size() < 2 || name.front() != '+') {
            continue;
        }
        for (const std::string_view sequence : {"9876543210", "jihgfedcba"}) {
            bool needed = false;
            for (const char step : sequence) {
                std::string frame = lowercase(name);
                frame[1] = step;
                needed = needed || known.contains(frame) || textures.byName.contains(frame);
                if (needed && known.insert(frame).second) {
                    all.push_back(frame);
                }
            }
        }
    }
    return all;
}

void writeTexture(ByteWriter& out, std::string name, const Texture& texture) {
    if (name.size() >= kNameBytes) {
        name.erase(0, name.rfind('/') + 1);
    }
    if (name.starts_with('+')) {
        // Engines match the frames of an animation by exact name.
        name = lowercase(name);
    }
    name.resize(kNameBytes - 1);
    out.putBytes(name.c_str(), kNameBytes);
    out.put<std::uint32_t>(texture.width, texture.height);
    std::size_t offset = kNameBytes + (2 + kMipLevels) * sizeof(std::uint32_t);
    for (int level = 0; level < kMipLevels; ++level) {
        out.put<std::uint32_t>(offset);
        offset += static_cast<std::size_t>(texture.width >> level) * (texture.height >> level);
    }
    out.putBytes(texture.pixels.data(), texture.pixels.size());
}

} // namespace

void writeTextureLump(ByteWriter& out, std::span<const std::string> names, const TextureSet& textures) {
    const std::vector<std::string> all = withAnimationFrames(names, textures);
    const std::size_t start = out.bytes.size();
    out.put<std::uint32_t>(all.size());
    out.bytes.resize(out.bytes.size() + 4 * all.size());
    for (std::size_t index = 0; index < all.size(); ++index) {
        out.padTo(4);
        out.overwrite32(start + 4 * (index + 1), out.bytes.size() - start);
        const auto found = textures.byName.find(lowercase(all[index]));
        if (found == textures.byName.end()) {
            writeTexture(out, all[index], standIn(all[index], textures.palette));
        } else if (found->second->palette) {
            writeTexture(out, all[index], remapToPalette(*found->second, textures.palette));
        } else {
            writeTexture(out, all[index], *found->second);
        }
    }
}

} // namespace trichord
