#include "core/sky/outdoor_art.h"

#include "core/base/function_ref.h"
#include "core/base/math.h"
#include "core/geometry/vec.h"
#include "core/sim/random.h"

#include <glm/vec4.hpp>

#include <algorithm>
#include <array>

namespace trichord {
namespace {

using Colour = glm::dvec4;
constexpr int kTile = 512;

/// Layers of tiling gradient noise, about 0 and mostly within ±1, kept as a picture so that reading it is cheap.
class Noise {
public:
    /// The first layer has `cells` features each way, and each next one twice as many at `roughness` times the height.
    Noise(int side, glm::ivec2 cells, int layers, float roughness, std::uint64_t seed)
        : m_side(side), m_values(static_cast<std::size_t>(side) * side) {
        Random random{seed};
        float height = 1.6F;
        for (int layer = 0; layer < layers; ++layer, height *= roughness) {
            addLayer(glm::min(cells << layer, side / 2), height, random);
        }
    }

    [[nodiscard]] double at(int x, int y) const { return m_values[(y & (m_side - 1)) * m_side + (x & (m_side - 1))]; }

private:
    void addLayer(glm::ivec2 cells, float height, Random& random) {
        std::vector<glm::vec2> slopes(static_cast<std::size_t>(cells.x + 1) * (cells.y + 1));
        for (int index = 0; index < std::ssize(slopes); ++index) {
            const int first = index / (cells.x + 1) % cells.y * (cells.x + 1) + index % (cells.x + 1) % cells.x;
            slopes[index] = first < index ? slopes[first] : glm::vec2{random.uniform(-1, 1), random.uniform(-1, 1)};
        }
        const glm::vec2 scale = glm::vec2(cells) / static_cast<float>(m_side);
        for (int y = 0; y < m_side; ++y) {
            for (int x = 0; x < m_side; ++x) {
                const glm::vec2 point = (glm::vec2(x, y) + 0.5F) * scale;
                const glm::ivec2 cell(point);
                const glm::vec2 within = point - glm::vec2(cell);
                const glm::vec2 blend = within * within * (3.0F - 2.0F * within);
                const auto from = [&](int right, int down) {
                    return glm::dot(slopes[(cell.y + down) * (cells.x + 1) + cell.x + right],
                                    within - glm::vec2(right, down));
                };
                m_values[y * m_side + x] += height * glm::mix(glm::mix(from(0, 0), from(1, 0), blend.x),
                                                              glm::mix(from(0, 1), from(1, 1), blend.x), blend.y);
            }
        }
    }

    int m_side;
    std::vector<float> m_values;
};

RgbaImage painted(int width, int height, FunctionRef<Colour(int, int)> paint) {
    RgbaImage image{width, height};
    image.bytes.reserve(std::size_t{4} * width * height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const Colour colour = glm::clamp(paint(x, y), 0.0, 1.0) * 255.0 + 0.5;
            for (int channel = 0; channel < 4; ++channel) {
                image.bytes.push_back(static_cast<std::uint8_t>(colour[channel]));
            }
        }
    }
    return image;
}

/// From 0 at `from` to 1 at `to`, whichever is greater.
double ramp(double from, double to, double value) {
    return glm::smoothstep(0.0, 1.0, (value - from) / (to - from));
}

RgbaImage paintPlains() {
    const Noise relief(kTile, {6, 6}, 6, 0.55F, 1);
    const Noise tone(kTile, {4, 4}, 7, 0.66F, 2);
    const Noise scrub(kTile, {7, 7}, 6, 0.7F, 3);
    // Folding the noise cuts dry washes, which are pale and lined with scrub.
    const auto height = [&](int x, int y) { return std::abs(relief.at(x, y)); };
    return painted(kTile, kTile, [&](int x, int y) {
        const double wash = ramp(0.09, 0, height(x, y));
        return Colour(0.48 + 0.24 * tone.at(x, y) + 0.1 * wash,
                      0.4 + 0.36 * scrub.at(x, y) + 0.22 * ramp(0.35, 0.1, height(x, y)) - 0.3 * wash,
                      0.5 + 1.1 * (height(x - 1, y) - height(x + 1, y)),
                      0.5 + 1.1 * (height(x, y - 1) - height(x, y + 1)));
    });
}

RgbaImage paintSoil() {
    const Noise grain(kTile, {8, 8}, 6, 0.95F, 4);
    const Noise bushes(kTile, {44, 44}, 3, 0.5F, 5);
    return painted(kTile, kTile, [&](int x, int y) {
        return Colour(0.5 + 0.13 * grain.at(x, y), ramp(0.5, 0.85, bushes.at(x, y)), 0, 1);
    });
}

RgbaImage paintStrata() {
    constexpr std::array<Vec3, 5> kBeds{
        {{0.4, 0.2, 0.15}, {0.58, 0.29, 0.19}, {0.7, 0.38, 0.23}, {0.76, 0.5, 0.32}, {0.84, 0.68, 0.5}}};
    const Noise beds(kTile, {1, 9}, 1, 1, 6);
    const Noise seams(kTile, {2, 30}, 4, 0.75F, 7);
    const Noise gullies(kTile, {20, 5}, 5, 0.7F, 8);
    const Noise rubble(kTile, {16, 16}, 5, 0.75F, 9);
    return painted(kTile, kTile, [&](int x, int y) {
        const int bedY = y + static_cast<int>(2.5 * rubble.at(x, y) + 8);
        const double bed = std::clamp(1.9 + 1.3 * beds.at(x, bedY) + 0.6 * seams.at(x, bedY), 0.0, 3.999);
        const auto index = static_cast<std::size_t>(bed);
        const double worn = 0.92 + 0.16 * std::min(std::abs(gullies.at(x, y)), 0.8) + 0.05 * rubble.at(y, x);
        return Colour(glm::mix(kBeds[index], kBeds[index + 1], glm::fract(bed)) * worn,
                      0.5 + 0.16 * (seams.at(x, bedY - 1) - seams.at(x, bedY + 1)) +
                          0.14 * (rubble.at(x, y - 1) - rubble.at(x, y + 1)));
    });
}

RgbaImage paintClouds() {
    const Noise banks(kTile, {3, 4}, 2, 0.5F, 10);
    const Noise wisps(kTile, {6, 14}, 6, 0.6F, 11);
    return painted(kTile, kTile, [&](int x, int y) {
        const double cover = 0.8 * banks.at(x, y) + 0.5 * wisps.at(x, y + static_cast<int>(24 * banks.at(y, x) + 64));
        return Colour(Vec3(ramp(0.05, 1.15, cover)), 1);
    });
}

/// Both run from -1 to 1 across a picture, with y up.
Vec2 withinPicture(int x, int y, int side) {
    return Vec2(x % side + 0.5, side - y % side - 0.5) * (2.0 / side) - 1.0;
}

/// Positive within the leaves: a pine's drooping tiers, or a juniper's clumps.
double crownAt(const Vec2& at, bool isPine) {
    if (isPine) {
        const double tier = glm::fract((0.95 - at.y) * 3.4 - std::abs(at.x) * 1.1);
        return std::min((0.95 - at.y) * (0.2 + 0.15 * tier) - std::abs(at.x), at.y + 0.68 + 0.2 * std::abs(at.x));
    }
    constexpr std::array<Vec3, 6> kClumps{{{0.02, 0.52, 0.33},
                                           {-0.34, 0.2, 0.32},
                                           {0.36, 0.16, 0.34},
                                           {0, 0, 0.36},
                                           {-0.5, -0.24, 0.26},
                                           {0.46, -0.3, 0.25}}};
    double inside = -1;
    for (const Vec3& clump : kClumps) {
        inside = std::max(inside, clump.z - glm::distance(at, Vec2(clump)));
    }
    return inside;
}

RgbaImage paintTrees() {
    constexpr int kSide = 256;
    const Noise leaves(kSide, {14, 18}, 4, 0.8F, 12);
    return painted(kTreePictures * kSide, kSide, [&](int x, int y) {
        const Vec2 at = withinPicture(x, y, kSide);
        const bool isPine = x < kSide;
        const bool inCrown = crownAt(at, isPine) + 0.075 * leaves.at(x, y) > 0.01;
        const double fork = isPine ? 0 : 0.5 * std::max(0.0, at.y + 0.7);
        if (!inCrown && at.y < 0 && std::abs(std::abs(at.x) - fork) < 0.025 - 0.035 * at.y) {
            return Colour(Vec3(0.33, 0.24, 0.17) * (1 + 0.25 * leaves.at(4 * x, y)), 1);
        }
        // Holes have the leaves' colour too, or smaller copies of the picture would get a dark fringe.
        const double facingUp = crownAt(at - Vec2(0, 0.04), isPine) - crownAt(at + Vec2(0, 0.04), isPine);
        const double light =
            0.45 + 0.18 * at.y + 0.24 * leaves.at(x + 77, y + 31) + 2.5 * std::clamp(facingUp, -0.08, 0.08);
        return Colour(glm::mix(Vec3(0.09, 0.17, 0.1), isPine ? Vec3(0.3, 0.46, 0.22) : Vec3(0.45, 0.53, 0.26), light),
                      inCrown ? 1 : 0);
    });
}

double flareAt(const Vec2& at, FlarePicture picture) {
    const double radius = glm::length(at);
    switch (picture) {
    case FlarePicture::Rays: {
        const double turns = math::atan2(at.y, at.x) / (2 * math::kPi);
        const double spokes = 0.5 + 0.32 * math::sinCosTurns(8 * turns).cos + 0.18 * math::sinCosTurns(13 * turns).sin;
        const double fall = std::max(0.0, 1 - radius);
        return fall * fall * fall * (0.55 + 0.6 * spokes * spokes * spokes);
    }
    case FlarePicture::Hexagon:
        return ramp(0.8, 0.72, std::max(std::abs(at.y), 0.866 * std::abs(at.x) + 0.5 * std::abs(at.y))) *
               (0.6 + 0.4 * radius);
    case FlarePicture::Ring:
        return ramp(0.55, 0.86, radius) * ramp(0.96, 0.86, radius);
    default:
        return ramp(0.95, 0.7, radius);
    }
}

RgbaImage paintSprites() {
    constexpr int kSide = 128;
    const Noise billows(kSpritePictures * kSide, {12, 12}, 4, 0.55F, 13);
    const Noise tongues(kSpritePictures * kSide, {10, 40}, 2, 0.6F, 14);
    return painted(kSpritePictures * kSide, kSpritePictures * kSide, [&](int x, int y) {
        const Vec2 at = withinPicture(x, y, kSide);
        const double radius = glm::length(at);
        switch (static_cast<SpriteRow>(y / kSide)) {
        case SpriteRow::Billow: {
            const double lump = std::abs(billows.at(x, y));
            return Colour(Vec3(0.62 + 0.42 * lump - 0.42 * radius),
                          ramp(0.85, 0.35, radius - 0.3 * lump + 0.08) * ramp(1, 0.85, radius));
        }
        case SpriteRow::Flame: {
            // It leaves the nozzle at the left, with bright shock diamonds along its core.
            const double along = (at.x + 1) / 2;
            const double width = 0.9 * std::sqrt(1 - along) * (0.8 + 0.2 * ramp(0, 0.2, along));
            const double body = ramp(1, 0.2, std::abs(at.y) / width + 0.45 * along * tongues.at(x, y));
            const double core = body * body * (1 - along) * (0.85 + 0.15 * math::sinCosTurns(6 * along).cos);
            return Colour(glm::mix(Vec3(1, 0.36, 0.08), Vec3(1, 0.96, 0.8), ramp(0.05, 0.8, core)),
                          body * ramp(1, 0.35, along) * ramp(0.02, 0.07, along));
        }
        case SpriteRow::Glow:
            return Colour(Vec3(1), ramp(1, 0, radius) * ramp(1.2, 0, radius));
        default:
            return Colour(Vec3(1), flareAt(at, static_cast<FlarePicture>(x / kSide)));
        }
    });
}

template <RgbaImage (*Paint)()>
const RgbaImage& paintedOnce() {
    static const RgbaImage kImage = Paint();
    return kImage;
}

} // namespace

const RgbaImage& desertPlainsArt() {
    return paintedOnce<paintPlains>();
}

const RgbaImage& desertSoilArt() {
    return paintedOnce<paintSoil>();
}

const RgbaImage& strataArt() {
    return paintedOnce<paintStrata>();
}

const RgbaImage& cloudArt() {
    return paintedOnce<paintClouds>();
}

const RgbaImage& treeArt() {
    return paintedOnce<paintTrees>();
}

const RgbaImage& spriteArt() {
    return paintedOnce<paintSprites>();
}

} // namespace trichord
