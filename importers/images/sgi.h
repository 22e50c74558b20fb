#pragma once

#include "core/base/result.h"
#include "core/model/rgba_image.h"

namespace trichord {

/// Rows may share their runs, so a small file can claim any size. This is 8192 × 8192.
inline constexpr std::size_t kMostSgiPixels = std::size_t{1} << 26;

enum class SgiChannels : std::uint8_t { Grey = 1, GreyAlpha, Rgb, RgbAlpha };

[[nodiscard]] bool isSgi(std::string_view bytes);
/// Verbatim or run-length, with one to four channels. A 16-bit sample keeps its high byte.
[[nodiscard]] Result<RgbaImage> decodeSgi(std::string_view bytes);
/// Run-length, with eight bits a sample. Neither side may pass 65535.
[[nodiscard]] std::string encodeSgi(const RgbaImage& image, SgiChannels channels);

} // namespace trichord
