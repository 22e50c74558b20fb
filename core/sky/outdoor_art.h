#pragma once

#include "core/model/rgba_image.h"

// The pictures of the outdoors, each painted from noise on its first use.
namespace trichord {

/// Tiles. Red is brightness, green is where scrub grows, and blue and alpha are the slopes along x and y.
[[nodiscard]] const RgbaImage& desertPlainsArt();
/// Tiles, over a few hundred feet. Red is brightness, and green is the bushes.
[[nodiscard]] const RgbaImage& desertSoilArt();
/// Tiles. Beds of sandstone in colour; alpha is how much each ledge faces up.
[[nodiscard]] const RgbaImage& strataArt();
/// Tiles. Red is the cover.
[[nodiscard]] const RgbaImage& cloudArt();

/// Square pictures side by side, with holes.
inline constexpr int kTreePictures = 2;
[[nodiscard]] const RgbaImage& treeArt();

/// Square pictures, `kSpritePictures` each way. Each row is of one kind.
inline constexpr int kSpritePictures = 4;
enum class SpriteRow : std::uint8_t { Billow, Flame, Glow, Flare };
/// Along the row of flares.
enum class FlarePicture : std::uint8_t { Rays, Hexagon, Ring, Disc };
[[nodiscard]] const RgbaImage& spriteArt();

} // namespace trichord
