#include "importers/wad/palette.h"

#include "core/base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace trichord {
namespace {

constexpr std::uint8_t kTransparent = 255;

/// Shades from the first colour through the second, halfway, to the third.
struct Ramp {
    int shades;
    std::array<std::uint32_t, 3> colours;
};

constexpr std::array<Ramp, 20> kRamps = {{
    {16, {0x000000, 0x747577, 0xEEEEEC}}, // grey
    {16, {0x0D0A06, 0x503C22, 0x96763C}}, // earth
    {16, {0x090B10, 0x485068, 0x8894C4}}, // slate
    {16, {0x020300, 0x323812, 0x6A7020}}, // moss
    {16, {0x080101, 0x460706, 0x86100C}}, // blood
    {16, {0x121002, 0x5C460C, 0xB46E26}}, // ochre
    {16, {0x20120A, 0x843E26, 0xFAE430}}, // rust
    {16, {0x0C0804, 0x70482F, 0xE6B896}}, // sandstone
    {16, {0xA88CA6, 0x5C3E4C, 0x0E080A}}, // heather
    {16, {0xB8749C, 0x602E3A, 0x0E0608}}, // plum
    {16, {0xDCC8B8, 0x6C5A4A, 0x0E0B08}}, // limestone
    {16, {0x70887E, 0x36463C, 0x060A08}}, // verdigris
    {16, {0xFCE824, 0x866C0A, 0x0C0802}}, // yellow
    {16, {0x1428F8, 0x282C80, 0x0A0A12}}, // blue
    {16, {0x2C0402, 0xB83C14, 0xF8D890}}, // fire
    {4, {0xA88040, 0xC4B44C, 0xE8E860}},  // brass
    {3, {0x70C0FF, 0xA4E0FF, 0xDCFCFF}},  // ice
    {5, {0x680404, 0xB40808, 0xFF1410}},  // alarm
    {3, {0xFFEC98, 0xFFF6CC, 0xFFFFFF}},  // lamp
    {1, {0xA06058, 0xA06058, 0xA06058}},  // transparent
}};

Palette generatePalette() {
    Palette palette{};
    std::size_t at = 0;
    for (const Ramp& ramp : kRamps) {
        for (int shade = 0; shade < ramp.shades; ++shade) {
            const double position = 2.0 * shade / std::max(1, ramp.shades - 1);
            const int half = position > 1 ? 1 : 0;
            for (const int shift : {16, 8, 0}) {
                const double from = ramp.colours[half] >> shift & 0xFF;
                const double to = ramp.colours[half + 1] >> shift & 0xFF;
                palette[at++] = static_cast<std::uint8_t>(std::lround(from + (to - from) * (position - half)));
            }
        }
    }
    return palette;
}

Vec3 colourAt(const Palette& palette, std::size_t index) {
    return {palette[3 * index], palette[3 * index + 1], palette[3 * index + 2]};
}

} // namespace

const Palette& defaultPalette() {
    static const Palette kPalette = generatePalette();
    return kPalette;
}

Result<Palette> readPalette(const std::filesystem::path& path) {
    const Result<std::string> bytes = readFile(path);
    if (!bytes) {
        return fail(bytes.error());
    }
    Palette palette{};
    if (bytes->size() != palette.size()) {
        return fail(fmt::format("a palette has {} bytes, and this file has {}", palette.size(), bytes->size()),
                    {path.string()});
    }
    std::ranges::copy(*bytes, palette.begin());
    return palette;
}

std::uint8_t nearestColour(const Palette& palette, const Vec3& colour, int first, int end) {
    // The eye minds an error in green most.
    const Vec3 weights(3, 4, 2);
    int best = first;
    double bestError = std::numeric_limits<double>::infinity();
    for (int index = first; index < end; ++index) {
        const Vec3 difference = colourAt(palette, index) - colour;
        if (const double error = glm::dot(difference * difference, weights); error < bestError) {
            bestError = error;
            best = index;
        }
    }
    return static_cast<std::uint8_t>(best);
}

Texture remapToPalette(Texture texture, const Palette& palette) {
    if (!texture.palette) {
        return texture;
    }
    std::array<std::uint8_t, 256> nearest{};
    for (std::size_t index = 0; index < nearest.size(); ++index) {
        nearest[index] = nearestColour(palette, colourAt(*texture.palette, index));
    }
    if (texture.name.starts_with('{')) {
        nearest[kTransparent] = kTransparent;
    }
    for (std::uint8_t& pixel : texture.pixels) {
        pixel = nearest[pixel];
    }
    texture.palette = nullptr;
    return texture;
}

} // namespace trichord
