#include "importers/images/pcx.h"

#include "importers/images/image_file.h"

namespace trichord {
namespace {

constexpr std::size_t kPcxHeaderSize = 128;
/// A marker and 256 colours.
constexpr std::size_t kPcxPaletteSize = 769;

} // namespace

bool isPcx(std::string_view bytes) {
    // A TGA with a ten-byte comment also begins with 10, but its fourth byte is 0.
    return bytes.size() >= kPcxHeaderSize && bytes[0] == 10 && (bytes[2] == 0 || bytes[2] == 1) && bytes[3] != 0;
}

Result<RgbaImage> decodePcx(std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    const auto word = [&](std::size_t at) { return byte(at) | byte(at + 1) << 8; };
    RgbaImage image{word(8) - word(4) + 1, word(10) - word(6) + 1};
    const std::size_t planes = byte(65);
    const int stride = word(66);
    if (byte(3) != 8 || planes < 1 || planes == 2 || planes > 4) {
        return fail("only PCX images of 256 colours or of true colour are read");
    }
    if (image.width < 1 || image.height < 1 || image.width > std::min(stride, kLargestImageSide) ||
        image.height > kLargestImageSide) {
        return fail("the PCX image's header gives an impossible size");
    }
    const std::size_t wanted = planes * stride * image.height;
    std::vector<std::uint8_t> samples;
    std::size_t at = kPcxHeaderSize;
    while (samples.size() < wanted && at < bytes.size()) {
        const bool isRun = byte(2) == 1 && byte(at) >= 0xC0 && at + 1 < bytes.size();
        const std::size_t count = isRun ? byte(at++) & 0x3F : 1;
        samples.insert(samples.end(), count, byte(at++));
    }
    if (samples.size() < wanted) {
        return fail("the PCX image is cut short");
    }
    const bool hasPalette = bytes.size() - at >= kPcxPaletteSize && byte(bytes.size() - kPcxPaletteSize) == 12;
    for (std::size_t row = 0; row < static_cast<std::size_t>(image.height); ++row) {
        for (int column = 0; column < image.width; ++column) {
            const auto sample = [&](std::size_t plane) { return samples[(row * planes + plane) * stride + column]; };
            for (std::size_t channel = 0; channel < 3; ++channel) {
                image.bytes.push_back(planes > 1   ? sample(channel)
                                      : hasPalette ? byte(bytes.size() - 768 + 3 * sample(0) + channel)
                                                   : sample(0));
            }
            image.bytes.push_back(planes == 4 ? sample(3) : 255);
        }
    }
    return image;
}

} // namespace trichord
