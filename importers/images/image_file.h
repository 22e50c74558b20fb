#pragma once

#include "core/base/result.h"
#include "core/model/rgba_image.h"

#include <array>
#include <filesystem>

namespace trichord {

inline constexpr std::array<std::string_view, 12> kImageExtensions{".png", ".tga",  ".jpg", ".jpeg", ".pcx", ".bmp",
                                                                   ".rgb", ".rgba", ".sgi", ".bw",   ".int", ".inta"};
/// In pixels, for either side.
inline constexpr int kLargestImageSide = 16384;

/// By its extension.
[[nodiscard]] bool isImagePath(const std::filesystem::path& file);

/// PNG, JPEG, TGA, BMP, PCX or SGI, told by content. The error has no place.
[[nodiscard]] Result<RgbaImage> decodeImage(std::string_view bytes);
[[nodiscard]] Result<RgbaImage> readImage(const std::filesystem::path& file);

} // namespace trichord
