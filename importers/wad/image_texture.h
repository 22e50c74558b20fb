#pragma once

#include "core/model/rgba_image.h"
#include "core/model/texture.h"

namespace trichord {

/// The image in 255 colours of its own, with mip levels. Engines need sides that are multiples of 16, so any other is
/// stretched to the next. If the name begins with `{`, pixels that are mostly transparent become holes.
[[nodiscard]] Texture textureFromImage(std::string name, const RgbaImage& image);

} // namespace trichord
