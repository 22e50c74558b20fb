#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace trichord {

/// 256 colours as R, G, B bytes.
using Palette = std::array<std::uint8_t, 768>;

/// An indexed image. In a texture whose name begins with `{`, index 255 is transparent.
struct Texture {
    std::string name;
    int width = 0;
    int height = 0;
    /// Four mip levels, one after another, top row first.
    std::vector<std::uint8_t> pixels;
    /// A WAD3 texture has its own; otherwise null, and the set's palette applies.
    std::shared_ptr<const Palette> palette;
};

struct TextureSet {
    /// Keyed by lower-case name.
    std::map<std::string, std::shared_ptr<const Texture>, std::less<>> byName;
    /// The game's if the project or a WAD supplies one, otherwise ours.
    Palette palette{};
};

} // namespace trichord
