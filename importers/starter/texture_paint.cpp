#include "importers/starter/texture_paint.h"

#include "importers/wad/palette.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace trichord::paint {
namespace {

/// From 0 to 1, repeating after `period` steps.
double latticeValue(const Vec2& corner, const Vec2& period, unsigned seed) {
    const Vec2 wrapped = glm::mod(corner, period);
    std::uint32_t hash = static_cast<std::uint32_t>(wrapped.x + 1024 * wrapped.y) + seed * 0x9E3779B9U;
    for (const std::uint32_t factor : {0x85EBCA6BU, 0xC2B2AE35U, 0x27D4EB2FU}) {
        hash = (hash ^ hash >> 15) * factor;
    }
    return (hash >> 8) / 0x1p24;
}

double smoothNoise(const Vec2& at, const Vec2& cells, unsigned seed) {
    const Vec2 corner = glm::floor(at * cells);
    const Vec2 blend = glm::smoothstep(Vec2(0), Vec2(1), at * cells - corner);
    const auto row = [&](double y) {
        return glm::mix(latticeValue(corner + Vec2(0, y), cells, seed), latticeValue(corner + Vec2(1, y), cells, seed),
                        blend.x);
    };
    return glm::mix(row(0), row(1), blend.y);
}

void appendMip(Texture& texture, int step) {
    const Palette& palette = defaultPalette();
    const int area = step * step;
    for (int y = 0; y < texture.height; y += step) {
        for (int x = 0; x < texture.width; x += step) {
            Vec3 sum(0);
            int glowing = 0;
            for (int within = 0; within < area; ++within) {
                const std::size_t index = texture.pixels[(y + within / step) * texture.width + x + within % step];
                sum += Vec3(palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]);
                glowing += index >= kFirstFullbright ? 1 : 0;
            }
            const Vec3 mean = sum / static_cast<double>(area);
            texture.pixels.push_back(2 * glowing > area ? nearestColour(palette, mean, kFirstFullbright, 255)
                                                        : nearestColour(palette, mean));
        }
    }
}

} // namespace

Texture paintTexture(std::string name, int side, Painter painter) {
    std::vector<Texel> texels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            texels.push_back(painter((Vec2(x, y) + 0.5) / static_cast<double>(side)));
        }
    }
    const auto texelAt = [&](int x, int y) { return texels[(y + side) % side * side + (x + side) % side]; };
    Texture texture{std::move(name), side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Texel texel = texelAt(x, y);
            const double slope = 0.4 * (texelAt(x + 1, y).height - texelAt(x - 1, y).height) +
                                 0.6 * (texelAt(x, y + 1).height - texelAt(x, y - 1).height);
            const double shade = texel.shade * (1 + 0.25 * std::clamp(slope, -2.0, 1.6));
            // Random rounding hides the steps between shades.
            const double dither = 0.15 + 0.7 * latticeValue(Vec2(x, y), Vec2(side), 1);
            const auto [darkest, brightest] = texel.ramp;
            const double index = glm::mix<double>(darkest, brightest, std::clamp(shade, 0.0, 1.0)) + dither;
            texture.pixels.push_back(static_cast<std::uint8_t>(index));
        }
    }
    for (const int step : {2, 4, 8}) {
        appendMip(texture, step);
    }
    return texture;
}

double noise(const Vec2& at, const Vec2& cells, int octaves, unsigned seed) {
    double sum = 0;
    double total = 0;
    double weight = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += weight * smoothNoise(at, cells * static_cast<double>(1 << octave), seed * 16 + octave);
        total += weight;
        weight *= 0.55;
    }
    return sum / total;
}

Vec2 warped(const Vec2& at, double amount, unsigned seed) {
    return at + amount * (Vec2(noise(at, Vec2(4), 4, seed), noise(at, Vec2(4), 4, seed + 100)) - 0.5);
}

Cell cellAt(const Vec2& at, const Vec2& cells, unsigned seed) {
    Cell cell;
    double nearest = std::numeric_limits<double>::infinity();
    double second = nearest;
    for (const double y : {-1, 0, 1}) {
        for (const double x : {-1, 0, 1}) {
            const Vec2 corner = glm::floor(at * cells) + Vec2(x, y);
            const auto pair = [&](unsigned salt) {
                return Vec2(latticeValue(corner, cells, seed + salt), latticeValue(corner, cells, seed + salt + 50));
            };
            const Vec2 offset = at * cells - (corner + 0.1 + 0.8 * pair(0));
            const double distance = glm::length(offset);
            second = std::min(second, std::max(nearest, distance));
            if (distance < nearest) {
                nearest = distance;
                cell = {offset, 0, pair(200)};
            }
        }
    }
    cell.border = (second - nearest) / 2;
    return cell;
}

} // namespace trichord::paint
