#pragma once

#include <cstdint>
#include <vector>

namespace trichord {

struct RgbaImage {
    int width = 0;
    int height = 0;
    /// Four bytes a pixel, not premultiplied, top row first.
    std::vector<std::uint8_t> bytes;
};

} // namespace trichord
