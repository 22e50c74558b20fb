#include "importers/starter/starter_textures.h"

#include "importers/starter/texture_paint.h"

#include <algorithm>
#include <cmath>

namespace trichord {
namespace {

using paint::Cell;
using paint::cellAt;
using paint::noise;
using paint::Ramp;
using paint::Texel;
using paint::warped;

constexpr Ramp kGrey{0, 15};
constexpr Ramp kEarth{16, 31};
constexpr Ramp kSlate{32, 47};
constexpr Ramp kOchre{80, 95};
constexpr Ramp kRust{96, 107};
constexpr Ramp kSandstone{112, 127};
constexpr Ramp kLimestone{175, 160};
constexpr Ramp kVerdigris{191, 176};
constexpr Ramp kYellow{207, 192};
constexpr Ramp kFire{224, 239};
constexpr Ramp kIce{244, 246};
constexpr Ramp kLamp{252, 254};

double rise(double value, double width) {
    return std::clamp(value / width, 0.0, 1.0);
}

/// The distance to the nearest side of a rectangle that has a corner at the origin; negative outside.
double inset(const Vec2& point, const Vec2& size) {
    return std::min({point.x, point.y, size.x - point.x, size.y - point.y});
}

/// The height of a rivet near each corner of the rectangle.
double rivets(const Vec2& point, const Vec2& size, double margin) {
    return std::max(0.0, 2.4 - glm::length(glm::min(point, size - point) - margin));
}

double wear(const Vec2& at, unsigned seed) {
    return 0.2 * (noise(at, Vec2(4), 5, seed) - 0.5) + 0.08 * (noise(at, {32, 2}, 2, seed + 1) - 0.5);
}

/// Tilted facets of two sizes, with cracks that come and go.
Texel rock(const Vec2& at, Ramp ramp, double shade, const Vec2& cells, unsigned seed) {
    const Cell slab = cellAt(warped(at, 0.16, seed), cells, seed);
    const Cell chip = cellAt(warped(at, 0.08, seed + 1), cells * 3.0, seed + 1);
    const double crack = (1 - rise(slab.border, 0.06)) * rise(noise(at, Vec2(4), 2, seed + 2) - 0.3, 0.3);
    const double height = 9 * glm::dot(slab.offset, slab.random - 0.5) * rise(slab.border, 0.12) +
                          3 * glm::dot(chip.offset, chip.random - 0.5) + 2 * rise(slab.border, 0.2) +
                          7 * noise(at, Vec2(8), 5, seed + 3);
    const double tone =
        0.1 * (slab.random.y - 0.5) + 0.07 * (chip.random.x - 0.5) + 0.2 * (noise(at, Vec2(4), 5, seed + 4) - 0.5);
    return {ramp, (shade + tone) * (1 - 0.5 * crack), height};
}

Texel granite(const Vec2& at) {
    return rock(at, kLimestone, 0.52, {4, 4}, 10);
}

Texel strata(const Vec2& at) {
    Texel texel = rock(at, kSandstone, 0.52, {2, 6}, 20);
    texel.shade += 0.2 * (noise(warped(at, 0.08, 26), {1, 16}, 2, 27) - 0.5);
    return texel;
}

Texel ore(const Vec2& at) {
    const Cell crystal = cellAt(at, Vec2(14), 36);
    const double depth = 0.3 * crystal.random.y + 0.1 - std::abs(crystal.offset.x) - 0.6 * std::abs(crystal.offset.y);
    if (crystal.random.x < 0.07 && depth > 0) {
        return {kIce, 3 * depth, 8};
    }
    return rock(at, kSlate, 0.56, {3, 5}, 30);
}

Texel basalt(const Vec2& at) {
    const double seam = cellAt(warped(at, 0.16, 40), Vec2(4), 40).border;
    const double heat = 0.1 * (noise(at, Vec2(5), 2, 46) - 0.42) - seam;
    if (heat > 0) {
        return {kFire, 0.35 + 18 * heat, 4};
    }
    return rock(at, kRust, 0.36 + 0.25 * (1 - rise(-heat, 0.06)), Vec2(4), 40);
}

Texel gravel(const Vec2& at) {
    const Cell stone = cellAt(warped(at, 0.04, 50), Vec2(14), 50);
    const double bulge = rise(std::min(stone.border, 0.75 * stone.random.x - glm::length(stone.offset)), 0.2);
    const double patch = 0.3 * (noise(at, Vec2(4), 5, 51) - 0.5);
    if (bulge > 0.1) {
        return {kLimestone, 0.34 + 0.16 * stone.random.y + 0.5 * patch, 1.8 * bulge};
    }
    return {kEarth, 0.56 + patch, noise(at, Vec2(32), 2, 52)};
}

Texel panel(const Vec2& at) {
    const Vec2 pixel = at * 128.0;
    const Vec2 size = pixel.y < 64 ? Vec2(64, 64) : Vec2(128, 32);
    const Vec2 local = glm::mod(pixel, size);
    const double edge = inset(local, size);
    Texel texel{kSlate, (0.6 + wear(at, 60)) * (edge < 1 ? 0.5 : 1), 1.5 * rise(edge, 2.5) + rivets(local, size, 7)};
    if (const double vent = inset(pixel - Vec2(80, 16), Vec2(32)); vent > 0) {
        texel = {kGrey, glm::mod(pixel.y, 4.0) < 2 ? 0.08 : 0.36, 0};
    } else if (inset(pixel - Vec2(16, 77), {96, 6}) > 0) {
        texel = {kOchre, 0.85 + wear(at, 62), 1};
    }
    return texel;
}

Texel tread(const Vec2& at) {
    const Vec2 local = glm::mod(at * 128.0, 64.0);
    const double edge = inset(local, Vec2(64));
    const Vec2 tile = glm::floor(local / 8.0);
    const Vec2 offset = local - tile * 8.0 - 4.0;
    const double mirrored = glm::mod(tile.x + tile.y, 2.0) < 1 ? offset.y : -offset.y;
    const double stud = 1 - glm::length(Vec2((offset.x + mirrored) / 6, (offset.x - mirrored) / 2));
    const double relief = edge > 8 ? 1.1 * rise(stud, 0.5) : rivets(local, Vec2(64), 5);
    return {kGrey, (0.34 + 0.7 * wear(at, 70)) * (edge < 1 ? 0.5 : 1), 1.5 * rise(edge, 2) + relief};
}

Texel girder(const Vec2& at) {
    const Vec2 local = glm::mod(at * 64.0, 32.0);
    const double edge = inset(local, Vec2(32));
    const double brace = std::min(std::abs(local.x - local.y), std::abs(local.x + local.y - 32));
    const double raised = std::max(1 - rise(edge - 4, 1.5), 1 - rise(brace - 2, 1.5));
    return {kRust, 0.36 + 0.24 * raised + 1.2 * wear(at, 80), 1.6 * raised + 0.7 * rivets(local, Vec2(32), 3)};
}

Texel hazard(const Vec2& at) {
    const bool yellow = glm::mod((at.x + at.y) * 64 + 0.5, 32.0) < 16;
    const bool chipped = noise(at, Vec2(8), 3, 90) > 0.74;
    if (yellow && !chipped) {
        return {kYellow, 0.78 + 1.3 * wear(at, 91), 0.4};
    }
    return {kGrey, (chipped ? 0.24 : 0.12) + 0.4 * wear(at, 91), 0};
}

Texel crate(const Vec2& at) {
    const Vec2 pixel = at * 64.0;
    const double edge = inset(pixel, Vec2(64));
    if (edge < 7) {
        return {kGrey, 0.33 + 0.6 * wear(at, 100), 1.5 + rise(edge, 1.5) + rivets(pixel, Vec2(64), 4)};
    }
    const double chevron = pixel.y - std::abs(pixel.x - 32);
    if (inset(pixel - 20.0, Vec2(24)) > 0 && chevron > 20 && chevron < 34 && glm::mod(chevron - 20, 9.0) < 5) {
        return {kYellow, 0.8 + wear(at, 101), 0};
    }
    return {kVerdigris, 0.78 + 1.4 * wear(at, 102), rise(std::abs(glm::mod(pixel.x, 8.0) - 4) - 1, 1.5)};
}

Texel lampOf(const Vec2& at, Ramp glow) {
    const Vec2 local = glm::mod(at * 64.0, 32.0);
    const double edge = inset(local, Vec2(32));
    if (edge < 3) {
        return {kGrey, 0.35 + wear(at, 110), 1.5 * rise(edge, 1.5)};
    }
    return {glow, rise(edge - 3, 9), 1.5};
}

/// Two leaves that meet down the middle, under a striped band and a round lock.
Texel blastDoor(const Vec2& at) {
    const Vec2 fromMiddle = glm::abs(at * 128.0 - 64.0);
    const double radius = glm::length(fromMiddle);
    if (fromMiddle.x < 1) {
        return {kGrey, 0.06, 0};
    }
    if (radius > 6 && radius < 10) {
        return {kFire, 0.75 - 0.2 * std::abs(radius - 8), 2};
    }
    if (radius < 18) {
        return {kGrey, 0.36 + wear(at, 140), 2 + 2 * rise(18 - radius, 2.5)};
    }
    if (fromMiddle.y < 8) {
        return hazard(glm::mod(at * 4.0, 1.0));
    }
    const Vec2 local = fromMiddle - Vec2(6, 14);
    const double plate = inset(local, {44, 36});
    return {kRust, (plate > 0 ? 0.52 : 0.34) + 1.2 * wear(at, 141),
            2 * rise(plate, 2) + (plate > 0 ? rivets(local, {44, 36}, 6) : 0)};
}

/// A graph on a screen, over a row of lamps.
Texel console(const Vec2& at) {
    const Vec2 pixel = at * 64.0;
    const double screen = inset(pixel - 7.0, {50, 32});
    if (screen > 0) {
        const double trace = 8 + 30 * noise({at.x, 0}, Vec2(8), 2, 150);
        if (std::abs(pixel.y - trace) < 1.2) {
            return {kIce, 0.6, 0};
        }
        return {kSlate, glm::mod(pixel.x, 8.0) < 1 || glm::mod(pixel.y, 8.0) < 1 ? 0.34 : 0.14, 0};
    }
    if (inset(pixel - Vec2(8, 47), {48, 6}) > 0 && inset(glm::mod(pixel - Vec2(1, 47), 8.0), Vec2(6)) > 0) {
        return {glm::mod(pixel.x, 24.0) < 8 ? kFire : kLamp, 0.55, 2};
    }
    return {kGrey, 0.3 + wear(at, 151), 1.5 * rise(std::min(-screen, inset(pixel, Vec2(64))), 2)};
}

Texel crystal(const Vec2& at) {
    const Cell facet = cellAt(at, {4, 2}, 160);
    return {kIce, 0.1 + 0.45 * facet.random.x + 0.4 * facet.offset.y + 0.6 * (1 - rise(facet.border, 0.08))};
}

Texel lava(const Vec2& at) {
    const Cell crust = cellAt(warped(at, 0.25, 120), Vec2(5), 120);
    const double churn = noise(warped(at, 0.2, 121), Vec2(6), 4, 122);
    return {kFire, 0.5 + 0.65 * churn - 0.52 * std::sqrt(rise(crust.border, 0.12 + 0.3 * crust.random.x))};
}

Texel water(const Vec2& at) {
    const double ripple = 1 - rise(cellAt(warped(at, 0.22, 130), Vec2(6), 130).border, 0.14);
    return {kSlate, 0.45 + 0.3 * noise(at, Vec2(4), 3, 131) + 0.33 * ripple * ripple};
}

} // namespace

std::vector<Texture> starterTextures() {
    using paint::paintTexture;
    return {
        paintTexture("rock_granite", 256, granite),
        paintTexture("rock_strata", 256, strata),
        paintTexture("rock_ore", 256, ore),
        paintTexture("rock_basalt", 256, basalt),
        paintTexture("gravel", 128, gravel),
        paintTexture("metal_panel", 128, panel),
        paintTexture("metal_tread", 128, tread),
        paintTexture("metal_girder", 64, girder),
        paintTexture("hazard", 64, hazard),
        paintTexture("crate", 64, crate),
        paintTexture("door_blast", 128, blastDoor),
        paintTexture("console", 64, console),
        paintTexture("crystal", 64, crystal),
        paintTexture("lamp_warm", 64, [](const Vec2& at) { return lampOf(at, kLamp); }),
        paintTexture("lamp_cold", 64, [](const Vec2& at) { return lampOf(at, kIce); }),
        paintTexture("*lava", 64, lava),
        paintTexture("*water", 64, water),
    };
}

} // namespace trichord
