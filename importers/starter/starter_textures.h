#pragma once

#include "core/model/texture.h"

namespace trichord {

/// Rock, metal, lamps and liquids in the default palette, for new projects and the sample mine.
[[nodiscard]] std::vector<Texture> starterTextures();

} // namespace trichord
