#pragma once

#include "core/geometry/vec.h"
#include "core/model/texture.h"

// Tools for painting tiling textures in the default palette. Only exactly rounded arithmetic is used, so the pixels are
// the same on every machine.
namespace trichord::paint {

/// Palette indices from the darkest shade to the brightest.
struct Ramp {
    int darkest;
    int brightest;
};

struct Texel {
    Ramp ramp{};
    /// From 0 to 1, along the ramp.
    double shade = 0;
    /// In pixels. Slopes are shaded as if lit from the top left.
    double height = 0;
};

/// Gets a pixel's centre, with both coordinates from 0 to 1.
using Painter = Texel (*)(const Vec2& at);
[[nodiscard]] Texture paintTexture(std::string name, int side, Painter painter);

/// Smooth noise from 0 to 1, with `cells` features across and `octaves` ever finer layers.
[[nodiscard]] double noise(const Vec2& at, const Vec2& cells, int octaves, unsigned seed);
/// The point, pushed about by noise.
[[nodiscard]] Vec2 warped(const Vec2& at, double amount, unsigned seed);

struct Cell {
    /// From the cell's seed point, in cells.
    Vec2 offset{0};
    /// Roughly the distance to the cell's border, in cells.
    double border = 0;
    /// Two numbers from 0 to 1 that the whole cell shares.
    Vec2 random{0};
};

/// The Voronoi cell at the point, with `cells` of them across.
[[nodiscard]] Cell cellAt(const Vec2& at, const Vec2& cells, unsigned seed);

} // namespace trichord::paint
