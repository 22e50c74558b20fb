#pragma once

#include "core/base/result.h"
#include "core/model/rgba_image.h"

namespace trichord {

[[nodiscard]] bool isPcx(std::string_view bytes);
/// Eight bits a sample: with a palette, grey, or in three or four planes. `isPcx` must hold.
[[nodiscard]] Result<RgbaImage> decodePcx(std::string_view bytes);

} // namespace trichord
