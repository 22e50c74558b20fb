#pragma once

#include "core/base/result.h"
#include "core/model/rgba_image.h"

#include <filesystem>

namespace trichord {

[[nodiscard]] std::vector<std::string> writtenImageExtensions();
/// In the format that the file's extension names: PNG, TGA, BMP, JPEG or SGI.
[[nodiscard]] Result<std::string> encodeImage(const RgbaImage& image, const std::filesystem::path& file);

/// The bytes for `output`. Warns of any colour or transparency that its format drops.
[[nodiscard]] Result<std::string> convertImage(const std::filesystem::path& input, const std::filesystem::path& output,
                                               Diagnostics& diagnostics);

} // namespace trichord
