#include "core/compile/faces/surfaces.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/compile/material.h"

#include <cmath>

namespace trichord {
namespace {

double rounded(double value) {
    constexpr double kNoise = 1e-9;
    return std::abs(value) < kNoise ? 0 : static_cast<float>(value);
}

Vec3 rounded(const Vec3& vector) {
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

} // namespace

std::uint32_t SurfaceTable::textureNumber(std::string_view name) {
    std::uint64_t letters = 0;
    for (const char letter : name) {
        letters = letters * 131 + (static_cast<unsigned char>(letter) | 0x20U);
    }
    const std::uint64_t hash = hashWord(0, letters);
    const auto sameName = [&](std::uint32_t at) {
        return textureNames[at] == name || equalsIgnoringCase(textureNames[at], name);
    };
    if (const auto found = m_textureIndex.find(hash, sameName)) {
        return *found;
    }
    m_textureIndex.add(hash, textureNames.size());
    textureNames.emplace_back(name);
    return static_cast<std::uint32_t>(textureNames.size() - 1);
}

std::uint32_t SurfaceTable::add(std::string_view texture, const TextureMapping& mapping, std::uint32_t keys) {
    Surface surface{.texture = textureNumber(texture),
                    .mapping = {rounded(mapping.uAxis),
                                rounded(mapping.vAxis),
                                {rounded(mapping.offset.x), rounded(mapping.offset.y)}},
                    .keys = keys};
    const Vec2 sample = surface.mapping.texel({1.7, 19.3, 211.1});
    const std::uint64_t hash = hashNumber(hashNumber(hashWord(surface.texture, keys), sample.x), sample.y);
    surface.unlit = isUnlitTexture(texture);
    return m_surfaceIndex.intern(hash, surface, surfaces);
}

} // namespace trichord
