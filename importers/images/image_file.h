#pragma once

#include "core/base/result.h"
#include "core/model/rgba_image.h"

#include <array>
#include <filesystem>

namespace trichord {

inline constexpr std::array<std::string_view, 6> kImageExtensions{".png", ".tga", ".jpg", ".jpeg", ".pcx", ".bmp"};
/// In pixels, for either side.
inline constexpr int kLargestImageSide = 16384;

/// PNG, JPEG, TGA, BMP or PCX, told by content. The error has no place.
[[nodiscard]] Result<RgbaImage> decodeImage(std::string_view bytes);
[[nodiscard]] Result<RgbaImage> readImage(const std::filesystem::path& file);

} // namespace trichord
