#include "core/base/files.h"
#include "importers/images/image_file.h"
#include "importers/images/image_writer.h"
#include "importers/images/sgi.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "tests/support/shell.h"

#include <random>
#include <sstream>

namespace trichord::test {
namespace {

using namespace std::string_literals;
using Pixels = std::vector<std::uint8_t>;

std::string sgiHeader(int storage, int sampleSize, int dimensions, int width, int height, int channels) {
    std::string bytes = "\x01\xda"s + static_cast<char>(storage) + static_cast<char>(sampleSize);
    for (const int field : {dimensions, width, height, channels}) {
        bytes += {static_cast<char>(field >> 8), static_cast<char>(field)};
    }
    bytes.resize(512);
    return bytes;
}

/// One grey row, with these packets.
std::string runLengthRow(int sampleSize, int width, const std::string& packets) {
    return sgiHeader(1, sampleSize, 1, width, 0, 0) + "\0\0\x02\x08\0\0\0"s + static_cast<char>(packets.size()) +
           packets;
}

/// Each shared image, and the hash of its pixels as ImageMagick reads them.
std::map<std::filesystem::path, std::string> sharedImages() {
    std::map<std::filesystem::path, std::string> images;
    std::istringstream lines(must(readFile(sharedDir() / "data/images/SOURCES.tsv")));
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        images[sharedDir() / "data/images" / line.substr(0, line.find('\t'))] = line.substr(line.rfind('\t') - 64, 64);
    }
    return images;
}

/// With runs of every length, some longer than a packet.
RgbaImage streakyImage(unsigned seed) {
    std::mt19937 random(seed);
    RgbaImage image{static_cast<int>(1 + random() % 400), static_cast<int>(1 + random() % 5)};
    for (int index = 0; index < 4 * image.width * image.height; ++index) {
        const bool repeats = index >= 4 && random() % (1 + seed * seed) != 0;
        image.bytes.push_back(repeats ? image.bytes[index - 4] : static_cast<std::uint8_t>(random()));
    }
    return image;
}

TEST(Sgi, EverySharedImageMatchesItsHash) {
    REQUIRE_SHARED_FILES();
    TempDir folder;
    ASSERT_GE(sharedImages().size(), 13U);
    for (const auto& [file, hash] : sharedImages()) {
        const Pixels pixels = must(readImage(file)).bytes;
        const auto raw = folder.write("pixels", std::string(pixels.begin(), pixels.end()));
        EXPECT_EQ(runProgram({"sha256sum", raw.string()}).output.substr(0, 64), hash) << file;
    }
}

TEST(Sgi, EveryTruncationOfEverySharedImageIsRefused) {
    REQUIRE_SHARED_FILES();
    for (const auto& [file, hash] : sharedImages()) {
        const std::string bytes = must(readFile(file));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            ASSERT_FALSE(decodeImage(std::string_view(bytes).substr(0, size))) << file << " cut to " << size;
        }
        EXPECT_CONTAINS(errorOf(decodeImage(bytes.substr(0, bytes.size() - 1))), "cut short");
    }
}

TEST(Sgi, GreyAndAlphaAreReadBottomRowFirst) {
    EXPECT_EQ(must(decodeImage(sgiHeader(0, 1, 3, 1, 2, 2) + "\x01\x02\x03\x04")).bytes,
              (Pixels{2, 2, 2, 4, 1, 1, 1, 3}));
}

TEST(Sgi, SixteenBitRunsKeepTheirHighBytes) {
    EXPECT_EQ(must(decodeImage(runLengthRow(2, 4, "\0\x02\x11\xff\0\x82\x22\x01\x33\x02\0\0"s))).bytes,
              (Pixels{17, 17, 17, 255, 17, 17, 17, 255, 34, 34, 34, 255, 51, 51, 51, 255}));
}

TEST(Sgi, RunsMustFillTheirRowExactly) {
    for (const std::string& packets : {"\x05\x01\0"s, "\x03\x01\0"s, "\x84\x01\x02"s, "\x02\x01"s, ""s}) {
        EXPECT_CONTAINS(errorOf(decodeImage(runLengthRow(1, 4, packets))), "row 1 of channel 1");
    }
}

TEST(Sgi, AbsurdHeadersAreRefusedByName) {
    const auto errorFor = [](const std::string& header) { return errorOf(decodeImage(header + "data")); };
    EXPECT_CONTAINS(errorFor(sgiHeader(2, 1, 3, 1, 1, 1)), "2 as its storage");
    EXPECT_CONTAINS(errorFor(sgiHeader(0, 4, 3, 1, 1, 1)), "4 as its bytes a sample");
    EXPECT_CONTAINS(errorFor(sgiHeader(0, 1, 9, 1, 1, 1)), "9 as its dimensions");
    EXPECT_CONTAINS(errorFor(sgiHeader(0, 1, 3, 1, 1, 65535)), "65535 as its channels");
    EXPECT_CONTAINS(errorFor(sgiHeader(0, 1, 3, 0, 1, 1)), "0 × 1");
    EXPECT_CONTAINS(errorFor(sgiHeader(1, 1, 3, 65535, 1, 4)), "65535 × 1");
    EXPECT_CONTAINS(errorFor(sgiHeader(1, 1, 3, 16384, 16384, 4)), "pixels in all");
    EXPECT_CONTAINS(errorFor(sgiHeader(1, 1, 3, 8192, 8192, 4)), "table of rows");
    EXPECT_CONTAINS(errorFor(sgiHeader(1, 1, 2, 1, 1, 1) + std::string(8, '\0')), "begins in the header");
    EXPECT_CONTAINS(errorFor(sgiHeader(0, 1, 2, 1, 1, 1).replace(107, 1, "\x02")), "colour map");
}

TEST(Sgi, DamagedBytesGiveAnErrorOrAWholeImage) {
    const std::string whole = encodeSgi(streakyImage(3), SgiChannels::RgbAlpha);
    std::mt19937 random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        std::string bytes = whole;
        bytes[trial % 2 == 0 ? random() % 12 : 512 + random() % (bytes.size() - 512)] = static_cast<char>(random());
        if (const Result<RgbaImage> image = decodeSgi(bytes)) {
            ASSERT_EQ(image->bytes.size(), std::size_t{4} * image->width * image->height);
        }
    }
}

TEST(ImageWriter, LosslessFormatsRoundTrip) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const RgbaImage image = streakyImage(seed);
        for (const char* name : {"a.rgb", "a.RGBA", "a.sgi", "a.png", "a.tga", "a.bmp"}) {
            const RgbaImage read = must(decodeImage(must(encodeImage(image, name))));
            EXPECT_EQ(read.width, image.width);
            EXPECT_EQ(read.bytes, image.bytes) << name << " with seed " << seed;
        }
    }
}

TEST(ImageWriter, AConversionSaysWhatItDrops) {
    TempDir folder;
    const auto input = folder.write("red.rgba", sgiHeader(0, 1, 3, 1, 1, 4) + "\xff\0\0\x80"s);
    Diagnostics warnings;
    const std::string grey = must(convertImage(input, "grey.bw", warnings));
    must(convertImage(input, "flat.jpg", warnings));
    ASSERT_EQ(warnings.size(), 2U);
    EXPECT_CONTAINS(warnings[0].message, "grey");
    EXPECT_CONTAINS(warnings[1].message, "transparency");
    EXPECT_CONTAINS(errorOf(convertImage(folder.write("cut.rgb", "\x01\xda"), "a.png", warnings)), "cut.rgb");
    EXPECT_CONTAINS(errorOf(convertImage(input, "a.pcx", warnings)), ".png");
    EXPECT_EQ(must(decodeImage(grey)).bytes, (Pixels{76, 76, 76, 128}));
}

} // namespace
} // namespace trichord::test
