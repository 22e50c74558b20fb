#include "editor/render/light_atlas.h"

#include <bit>
#include <cmath>

namespace trichord {
namespace {

/// Styles 1 to 11 as Quake defines them: ten letters a second, where 'a' is dark and 'm' is normal.
constexpr std::array<std::string_view, 11> kPatterns{
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
};
constexpr int kNormalLevel = 256;
constexpr double kLettersPerSecond = 10;
constexpr Rgba kBlack{0, 0, 0};

bool animates(const FaceLightmap& lightmap) {
    return std::ranges::any_of(lightmap.styles,
                               [](std::uint8_t style) { return style >= 1 && style <= kPatterns.size(); });
}

void addLayers(const FaceLightmap& lightmap, std::span<const Luxel> luxels, const StyleLevels& levels,
               glm::ivec2 corner, int width, std::vector<Rgba>& pixels) {
    const int layers = lightmap.layers();
    const glm::ivec2 size = lightmap.size;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            glm::ivec3 sum(0);
            for (int layer = 0; layer < layers; ++layer) {
                const Luxel& luxel = luxels[lightmap.offset + (layer * size.y + y) * size.x + x];
                sum += glm::ivec3(luxel[0], luxel[1], luxel[2]) * int{levels[lightmap.styles[layer]]};
            }
            const auto byte = [](int value) { return static_cast<std::uint8_t>(std::min(value / kNormalLevel, 255)); };
            pixels[static_cast<std::size_t>(corner.y + y) * width + corner.x + x] = {byte(sum.x), byte(sum.y),
                                                                                     byte(sum.z)};
        }
    }
}

/// Packs in shelves, animated faces first and then the tallest. Black faces keep the corner (0, 0), which stays black.
std::vector<glm::ivec2> pack(const std::vector<FaceLightmap>& faces, LightAtlas& atlas) {
    std::vector<std::pair<std::pair<bool, int>, std::uint32_t>> order;
    double area = 1;
    int widest = 1;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        if (faces[face].layers() > 0) {
            order.push_back({{!animates(faces[face]), -faces[face].size.y}, face});
            area += faces[face].size.x * faces[face].size.y;
            widest = std::max(widest, faces[face].size.x);
        }
    }
    std::ranges::sort(order);
    atlas.size = {std::bit_ceil(static_cast<unsigned>(std::max<double>(std::sqrt(area), widest))), 1};
    std::vector<glm::ivec2> corners(faces.size(), glm::ivec2(0));
    glm::ivec2 next(0, 1);
    for (const auto& [key, face] : order) {
        if (next.x + faces[face].size.x > atlas.size.x) {
            next = {0, atlas.size.y};
        }
        corners[face] = next;
        next.x += faces[face].size.x;
        atlas.size.y = std::max(atlas.size.y, next.y + faces[face].size.y);
    }
    return corners;
}

} // namespace

StyleLevels LightAtlas::levelsAt(std::optional<double> seconds) const {
    StyleLevels levels;
    levels.fill(kNormalLevel);
    for (std::size_t style = 1; seconds && style <= kPatterns.size(); ++style) {
        const std::string_view pattern = kPatterns[style - 1];
        const char letter = pattern[static_cast<std::size_t>(*seconds * kLettersPerSecond) % pattern.size()];
        levels[style] = static_cast<std::uint16_t>((letter - 'a') * kNormalLevel / ('m' - 'a'));
    }
    for (const std::uint8_t style : stylesOff) {
        levels[style] = 0;
    }
    return levels;
}

std::vector<Rgba> LightAtlas::animatedPixels(const StyleLevels& levels) const {
    std::vector<Rgba> rows(pixels.begin(), pixels.begin() + std::ptrdiff_t{animatedRows} * size.x);
    for (const AnimatedFace& face : animated) {
        addLayers(face.lightmap, animatedLuxels, levels, face.corner, size.x, rows);
    }
    return rows;
}

LightAtlas buildLightAtlas(const CompiledLevel& level, const Lighting& lighting) {
    LightAtlas atlas{.stylesOff = lighting.stylesOff};
    const std::vector<glm::ivec2> corners = pack(lighting.faces, atlas);
    atlas.pixels.assign(static_cast<std::size_t>(atlas.size.x) * atlas.size.y, kBlack);
    const StyleLevels levels = atlas.levelsAt(std::nullopt);
    for (std::size_t index = 0; index < level.faces.size(); ++index) {
        const CompiledFace& face = level.faces[index];
        const FaceLightmap& lightmap = lighting.faces[index];
        const bool lit = lightmap.layers() > 0;
        for (const std::uint32_t corner : face.corners.of(level.faceVertices)) {
            const Vec2 texel = level.surfaces[face.surface].mapping.texel(level.vertices[corner]);
            const Vec2 luxel = lit ? texel / double{FaceLightmap::kLuxelSize} - Vec2(lightmap.first) : Vec2(0);
            atlas.coordinates.emplace_back((Vec2(corners[index]) + luxel + 0.5) / Vec2(atlas.size));
        }
        if (lit) {
            addLayers(lightmap, lighting.luxels, levels, corners[index], atlas.size.x, atlas.pixels);
        }
        if (animates(lightmap)) {
            atlas.animated.push_back({corners[index], lightmap});
            atlas.animated.back().lightmap.offset = static_cast<std::uint32_t>(atlas.animatedLuxels.size());
            std::copy_n(lighting.luxels.begin() + lightmap.offset,
                        lightmap.layers() * lightmap.size.x * lightmap.size.y,
                        std::back_inserter(atlas.animatedLuxels));
            atlas.animatedRows = std::max(atlas.animatedRows, corners[index].y + lightmap.size.y);
        }
    }
    return atlas;
}

} // namespace trichord
