#include "core/compile/vis/ambience.h"

#include "core/base/text.h"

namespace trichord {
namespace {

constexpr unsigned kWater = 1;
constexpr unsigned kSky = 2;
constexpr unsigned kSlime = 4;
constexpr unsigned kLava = 8;

/// Other liquids, such as teleporters, are silent.
unsigned soundsOfTexture(std::string_view name) {
    static constexpr std::array<std::pair<std::string_view, unsigned>, 5> kPrefixes{{
        {"sky", kSky},
        {"*water", kWater},
        {"*04water", kWater},
        // Quake has no sound for slime, so it sounds like water as well.
        {"*slime", kSlime | kWater},
        {"*lava", kLava},
    }};
    for (const auto& [prefix, sounds] : kPrefixes) {
        if (equalsIgnoringCase(name.substr(0, prefix.size()), prefix)) {
            return sounds;
        }
    }
    return 0;
}

} // namespace

std::vector<AmbientLevels> ambienceOf(const CompiledLevel& level, const BitMatrix& seen) {
    std::vector<unsigned> surfaceSounds;
    for (const Surface& surface : level.surfaces) {
        const bool silenced = level.brushKeys[surface.keys].number("_noambient").value_or(0) != 0;
        surfaceSounds.push_back(silenced ? 0 : soundsOfTexture(level.textureNames[surface.texture]));
    }
    std::vector<unsigned> made(seen.size());
    for (const CompiledLeaf& leaf : level.models.front().leafs.of(level.leafs)) {
        for (const std::uint32_t face : leaf.faces.of(level.leafFaces)) {
            made[leaf.cluster] |= surfaceSounds[level.faces[face].surface];
        }
    }
    std::vector<AmbientLevels> levels(seen.size());
    for (std::size_t cluster = 0; cluster < seen.size(); ++cluster) {
        unsigned heard = 0;
        forEachBit(seen.row(cluster), [&](std::size_t other) { heard |= made[other]; });
        for (std::size_t sound = 0; sound < levels[cluster].size(); ++sound) {
            levels[cluster][sound] = (heard >> sound & 1) != 0 ? 255 : 0;
        }
    }
    return levels;
}

} // namespace trichord
