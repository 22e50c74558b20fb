#include "core/base/files.h"
#include "core/sim/random.h"
#include "importers/images/image_file.h"
#include "importers/landscape/dmf.h"
#include "importers/landscape/height_map.h"
#include "importers/text/encoding.h"
#include "tests/core/terrain/terrain_support.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

std::string frozenText() {
    return must(readFile(sourceDir() / "tests/importers/landscape/version1.dmf"));
}

std::string replacedIn(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(Dmf, ReadsTheFrozenVersionOneAndKeepsWhatItDoesNotKnow) {
    const Landscape landscape = must(parseDmf(frozenText(), "a.dmf"));
    EXPECT_EQ(landscape.shape(), (LandscapeShape{4, 3, 250.5, 1000}));
    EXPECT_EQ(allHeights(landscape), (std::vector<float>{200, 210, 220, 0.01F, 100, 1000, 120.25, 130, 0, 10, 20, 30}));
    EXPECT_EQ(landscape.trees(), (std::vector<LandscapeTree>{{0.5, 1.25, 60}, {3, 2, 75.5}}));
    EXPECT_EQ(formatDmf(landscape), frozenText());
}

TEST(Dmf, RoundTripsExactly) {
    Random random{3};
    Landscape landscape = shapedLandscape({70, 97, 0.3, 0.7}, [&](int, int) { return random.uniform(-0.1, 0.8); });
    scatterTrees(landscape, {.steepest = 100});
    EXPECT_EQ(must(parseDmf(formatDmf(landscape), "a.dmf")), landscape);
}

TEST(Dmf, ReadsFilesAsEditorsSaveThem) {
    const Landscape clean = must(parseDmf(frozenText(), "a.dmf"));
    for (const char* lineEnd : {"\r\n", "\r", "\n\n"}) {
        for (const TextEncoding encoding : {TextEncoding::Utf8WithMark, TextEncoding::Utf16LittleEndian}) {
            EXPECT_EQ(must(parseDmf(encodeText(replacedIn(frozenText(), "\n", lineEnd), encoding), "a.dmf")), clean);
        }
    }
    EXPECT_EQ(must(parseDmf(replacedIn(frozenText(), "100 1000", "\t1e2  +1000.0"), "a.dmf")), clean);
}

TEST(Dmf, NamesThePlaceAndCauseOfEachFault) {
    const auto fault = [](std::string_view from, std::string_view to) {
        return errorOf(parseDmf(replacedIn(frozenText(), from, to), "a.dmf"));
    };
    EXPECT_CONTAINS(fault("landscape 1", "landscape 2"), "a.dmf:1:20: error: this landscape is of version 2");
    EXPECT_CONTAINS(fault("trichord-landscape", "41"), "not a Trichord landscape");
    EXPECT_CONTAINS(fault("columns 4", "columns 9000"), "4:9: error: columns must be a whole number from 2 to 8193");
    EXPECT_CONTAINS(fault("120.25", "120,25"), "10:10: error: a height must be a number from 0 to 1000");
    EXPECT_CONTAINS(fault("120.25", "nan"), "a height must be");
    EXPECT_CONTAINS(fault("120.25", "1001"), "a height must be");
    EXPECT_CONTAINS(fault(" 130", ""), "this row has 3 heights");
    EXPECT_CONTAINS(fault(" 130", " 130 5"), "more than the 4 heights");
    EXPECT_CONTAINS(fault("rows 3", "rows 8193"), "12:1: error: the heights end after 3 of their 8193 rows");
    EXPECT_CONTAINS(fault("trees 2", "trees 10000001"), "from 0 to 10000000");
    EXPECT_CONTAINS(fault("3 2 75.5", "4 2 75.5"), "a tree's column");
    const std::string whole = frozenText();
    for (std::size_t length = 0; length + 1 < whole.size(); ++length) {
        EXPECT_FALSE(parseDmf(whole.substr(0, length), "a.dmf")) << length;
    }
}

TEST(HeightMaps, RawIsLittleEndianFromTheTopRow) {
    const std::string bytes("\x00\x00\xff\xff\x01\x00\x00\x80", 8);
    const Landscape landscape = must(landscapeOf(must(decodeHeightRaw(bytes))));
    EXPECT_EQ(landscape.shape(), (LandscapeShape{2, 2, 20000, 8000}));
    EXPECT_EQ(landscape.height(1, 1), 8000);
    EXPECT_NEAR(landscape.height(0, 0), 8000.0 / 65535, 1e-6);
    EXPECT_NEAR(landscape.height(1, 0), 8000.0 * 32768 / 65535, 1e-3);
    EXPECT_EQ(encodeHeightRaw(heightMapOf(landscape)), bytes);

    EXPECT_EQ(must(decodeHeightRaw(std::string(9, '\xff'))).samples, std::vector<std::uint16_t>(9, 65535));
    EXPECT_EQ(must(decodeHeightRaw(std::string(12, 'a'), 3)).rows, 2);
    EXPECT_CONTAINS(errorOf(decodeHeightRaw(std::string(12, 'a'))), "not a square");
    EXPECT_CONTAINS(errorOf(decodeHeightRaw(std::string(13, 'a'), 3)), "not whole rows");
    EXPECT_FALSE(decodeHeightRaw(""));
}

TEST(HeightMaps, PngKeepsEverySampleAndAnotherDecoderAgrees) {
    HeightMap map{.columns = 512, .rows = 128, .spacing = 12.5, .ceiling = 777};
    for (int sample = 0; sample < 65536; ++sample) {
        map.samples.push_back(static_cast<std::uint16_t>(sample * 7));
    }
    const std::string png = must(encodeHeightPng(map));
    const Landscape landscape = must(landscapeOf(must(decodeHeightPng(png))));
    EXPECT_EQ(landscape.shape(), (LandscapeShape{512, 128, 12.5, 777}));
    EXPECT_EQ(heightMapOf(must(parseDmf(formatDmf(landscape), "a.dmf"))).samples, map.samples);
    const RgbaImage image = must(decodeImage(png));
    for (std::size_t at = 0; at < map.samples.size(); at += 97) {
        ASSERT_EQ(image.bytes[4 * at], map.samples[at] / 256);
    }
    for (std::size_t length = 0; length < png.size(); length += 1 + png.size() / 50) {
        EXPECT_CONTAINS(errorOf(decodeHeightPng(png.substr(0, length))), "cut short");
    }
}

} // namespace
} // namespace trichord::test
