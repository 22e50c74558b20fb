#pragma once

#include "core/base/result.h"
#include "core/geometry/vec.h"
#include "core/model/texture.h"

#include <filesystem>

namespace trichord {

/// Quake engines do not light the colours from here on.
constexpr int kFirstFullbright = 224;

/// Our own colours. Their ramps have roughly the hues of Quake's, so art made for either stays readable in the other.
[[nodiscard]] const Palette& defaultPalette();

/// A `palette.lmp`: 256 colours of three bytes.
[[nodiscard]] Result<Palette> readPalette(const std::filesystem::path& path);

/// The index from `first` up to `end` that is closest to a colour with components from 0 to 255.
[[nodiscard]] std::uint8_t nearestColour(const Palette& palette, const Vec3& colour, int first = 0,
                                         int end = kFirstFullbright);

/// The texture in the nearest lit colours of `palette`, as a Quake BSP needs. One with no palette of its own is
/// returned as it is.
[[nodiscard]] Texture remapToPalette(Texture texture, const Palette& palette);

} // namespace trichord
