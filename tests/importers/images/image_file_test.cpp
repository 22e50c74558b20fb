#include "importers/images/image_file.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

using namespace std::string_literals;
using Samples = std::vector<std::uint8_t>;

/// Three pixels by one, with each plane padded to four bytes.
std::string pcxHeader(char planes) {
    std::string bytes = "\x0a\x05\x01\x08"s + std::string(124, '\0');
    bytes[8] = 2;
    bytes[65] = planes;
    bytes[66] = 4;
    return bytes;
}

TEST(Pcx, ReadsRunsThroughAPalette) {
    std::string palette(768, '\0');
    palette.replace(3, 3, "\x01\x02\x03");
    palette.replace(600, 3, "\x07\x08\x09");
    const RgbaImage image = must(decodeImage(pcxHeader(1) + "\xc2\x01\xc1\xc8\x00\x0c"s + palette));
    EXPECT_EQ(image.width, 3);
    EXPECT_EQ(image.bytes, (Samples{1, 2, 3, 255, 1, 2, 3, 255, 7, 8, 9, 255}));
}

TEST(Pcx, ReadsThreePlanesAndRefusesAShortFile) {
    const std::string file = pcxHeader(3) + "\x01\x02\x03\x00\xc4\x05\x06\x07\x08\x00"s;
    EXPECT_EQ(must(decodeImage(file)).bytes, (Samples{1, 5, 6, 255, 2, 5, 7, 255, 3, 5, 8, 255}));
    EXPECT_CONTAINS(errorOf(decodeImage(file.substr(0, file.size() - 3))), "cut short");
    EXPECT_CONTAINS(errorOf(decodeImage("")), "not a readable");
}

} // namespace
} // namespace trichord::test
