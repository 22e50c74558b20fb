// The limits that docs/formats.md states.
#include "core/base/file_limits.h"
#include "core/geometry/polytope.h"
#include "core/sim/sweep/envelope.h"
#include "importers/fgd/fgd_reader.h"
#include "importers/map/map_reader.h"
#include "importers/pak/pak_file.h"
#include "importers/tables/table_csv.h"
#include "importers/wad/texture_sources.h"
#include "importers/wad/wad_file.h"
#include "tests/importers/scenario/scenario_support.h"
#include "tests/support/levels.h"

#include <fmt/core.h>

#include <bit>
#include <numbers>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text(piece);
    while (text.size() < piece.size() * count) {
        text += text;
    }
    return text.substr(0, piece.size() * count);
}

/// The pattern for each number from 0, and `{1}` for the next.
std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
        text += fmt::format(fmt::runtime(pattern), number, number + 1);
    }
    return text;
}

std::string littleEndian(std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const std::uint32_t number : numbers) {
        bytes.append(std::bit_cast<std::array<char, 4>>(number).data(), 4);
    }
    return bytes;
}

class Limits : public testing::Test {
protected:
    /// The rest is a hole, which takes no space.
    fs::path sparse(const std::string& name, std::string_view start, std::size_t size) {
        fs::path path = dir.write(name, start);
        fs::resize_file(path, size);
        return path;
    }
    std::string mapError(const std::string& text) { return errorOf(parseMap(text, "a.map", notes)); }
    std::string csvError(const std::string& text) {
        return errorOf(parseTableCsv(text, "a.csv", Table::generic("a"), notes));
    }
    /// The error, or else the first warning.
    std::string fgdFault(const std::string& text) {
        Diagnostics found;
        const auto read = readFgd(dir.write("a.fgd", text), found);
        return !read || found.empty() ? errorOf(read) : describe(found.front());
    }

    TempDir dir;
    Diagnostics notes;
};

TEST_F(Limits, AHugeOrEndlessFileIsRefusedBySize) {
    const fs::path huge = sparse("huge", "", std::size_t{3} << 30);
    EXPECT_CONTAINS(errorOf(readMap(huge, notes)), "huge: error: the file is too large: a map may have at most 256 MB");
    EXPECT_CONTAINS(errorOf(readJson(huge)), "a JSON file may have at most 256 MB");
    EXPECT_CONTAINS(errorOf(readTableCsv(huge, Table::generic("a"), notes)), "a CSV file may have at most 256 MB");
    EXPECT_CONTAINS(errorOf(readFgd(huge, notes)), "at most 16 MB");
    EXPECT_CONTAINS(errorOf(readFileWithin("/dev/zero", {"this", 1})), "this may have at most 1 MB");
    EXPECT_EQ(must(readFileWithin(sparse("fits", "", kBytesInMegabyte), {"this", 1})).size(), kBytesInMegabyte);
}

TEST_F(Limits, Maps) {
    EXPECT_EQ(mapError(repeated("{}\n", 500'001)), "a.map:500001: error: a map may have at most 500000 entities");
    EXPECT_EQ(mapError("{" + repeated("{}\n", 1'000'001)),
              "a.map:1000001: error: a map may have at most 1000000 brushes");
    EXPECT_EQ(mapError("{" + repeated("\"a\" \"b\"\n", 10'001)),
              "a.map:10001: error: an entity may have at most 10000 keys");
    const std::string face = "(0 0 0) (0 1 0) (0 0 1) a 0 0 0 1 1\n";
    EXPECT_EQ(mapError("{{" + repeated(face, 16'384) + "}}"), "no error");
    EXPECT_EQ(mapError("{{" + repeated(face, 16'385) + "}}"), "a.map:1: error: a brush may have at most 16384 faces");
    EXPECT_CONTAINS(mapError("{\"a\" \"" + repeated("b\n", 600'000) + "\"}"), "a.map:1:6: error: a value and the rest");
    // Blocks that are only kept may nest without limit, since nothing recurses.
    EXPECT_EQ(mapError("{{ patchDef2 " + repeated("{ ", 100'000) + repeated("} ", 100'002)), "no error");
}

TEST_F(Limits, Json) {
    const auto jsonError = [](const std::string& text) { return errorOf(parseJson(text, "a.json")); };
    EXPECT_CONTAINS(jsonError(repeated("[", 101)), "nested more than 100 deep");
    EXPECT_CONTAINS(jsonError("[" + repeated("0,", 10'000'000) + "0]"), "at most 10000000 values");
    EXPECT_EQ(jsonError("[\"\\\"" + repeated(",", 10'000'001) + "\"]"), "no error");
    EXPECT_EQ(jsonError("{" + numbered("\"{0}\": 0,\n", 20'001)),
              "a.json:20001: error: an object may have at most 20000 keys");
    EXPECT_CONTAINS(jsonError("{" + numbered("\"K{0}\": 0,", 500) + "\"K7\": 0}"), "\"K7\" appears twice");
    EXPECT_CONTAINS(jsonError(repeated("{\"" + repeated("k", 1000) + "\":", 5)), "at most 4096 bytes");
}

TEST_F(Limits, Csv) {
    EXPECT_CONTAINS(csvError("Name,a\n" + repeated("x,1\n", 2'000'000)), "at most 2000000 lines");
    EXPECT_EQ(csvError("Name,a\nx" + repeated(",", 20'000)), "a.csv:2: error: a row may have at most 20000 cells");
    EXPECT_CONTAINS(csvError(repeated(repeated(",", 100) + "\n", 300'001)), "at most 30000000 delimiters");
    const std::string blankColumns = repeated(",", 16'382) + "\r\n";
    EXPECT_EQ(csvError("Name,a" + blankColumns + "x,1" + blankColumns), "no error");
}

TEST_F(Limits, Scenarios) {
    for (const char* key : {"actors", "pickups", "expect"}) {
        const std::string text = fmt::format(R"({{"{}": [{}{{}}]}})", key, repeated("{},", 10'000));
        EXPECT_CONTAINS(errorOf(parseScenario(text, notes)), std::string(key) + ": a scenario may list at most 10000");
    }
    EXPECT_CONTAINS(errorOf(parseScenario(R"({"seconds": 1e9})", notes)), "3600");
    EXPECT_CONTAINS(errorOf(parseScenario(R"({"step_hz": 1e9})", notes)), "10000");
    EXPECT_CONTAINS(errorOf(parseScenario(R"({"actors": [{"ship": "Phoenix", "position": [1e300, 0, 0]}]})", notes)),
                    "actors.0.position");
}

TEST_F(Limits, Sweeps) {
    const Scenario duel = scenarioOfText(R"({"actors": [{"ship": "Phoenix"}, {"robot": "Hulk"}]})");
    EXPECT_CONTAINS(errorOf(parseSweepAxis(duel, "ships.Phoenix.mass=1:2:10001")), "1 to 10000 steps");
    const SweepAxis axis{"ships.Phoenix.mass", std::vector<std::string>(10'000, "1")};
    EXPECT_CONTAINS(errorOf(runSweep({duel, {axis, axis}}, nullptr)), "the most is 5000000");
    // A cell is never split between shards.
    EXPECT_CONTAINS(errorOf(runSweep({duel, {}, 1'000'000'000, 1000, 1000}, nullptr)), "the most is 5000000");
    EXPECT_CONTAINS(errorOf(runSweep({duel, std::vector(5, axis)}, nullptr)), "at most 1e18");
    EXPECT_CONTAINS(errorOf(planEnvelope(duel, nullptr, {.reach = 1e9})), "200000 points");
}

TEST_F(Limits, WadsAndCompiledLevels) {
    constexpr std::uint32_t kSize = 1U << 30;
    EXPECT_CONTAINS(errorOf(WadFile::open(sparse("a.wad", "WAD2" + littleEndian({250'001, 12}), kSize))),
                    "a.wad: error: a WAD may have at most 250000 entries");
    EXPECT_CONTAINS(
        errorOf(WadFile::open(sparse("a.bsp", littleEndian({29, 0, 0, 0, 0, 28, kSize / 2, 250'001}), kSize))),
        "at most 250000 textures");
    const std::string name = "wide" + std::string(12, '\0');
    const WadFile wad = must(WadFile::open(sparse(
        "b.wad", "WAD2" + littleEndian({1, 12, 44, kSize / 2, 0, 0x44}) + name + name + littleEndian({16'400, 16}),
        kSize)));
    EXPECT_CONTAINS(errorOf(wad.readTexture(wad.textures().at(0))), "\"wide\": a side may have at most 16384 pixels");
}

TEST_F(Limits, Archives) {
    const fs::path huge = sparse("a.pak", "PACK" + littleEndian({12, 64 * 250'001}), std::size_t{3} << 30);
    EXPECT_CONTAINS(errorOf(readPakDirectory(huge)), "at most 250000 entries");
    EXPECT_CONTAINS(errorOf(readPakEntry(huge, {"sky.tga", 0, 1U << 31})), "sky.tga: error: the file is too large");

    const std::string wad =
        "WAD2" + littleEndian({250'000, 12}) + repeated(littleEndian({0, 0, 0, 0x44, 'a', 0, 0, 0}), 250'000);
    const auto size = static_cast<std::uint32_t>(wad.size());
    const std::string entry = "a.wad" + std::string(51, '\0') + littleEndian({12, size});
    TextureSources sources([&](const Diagnostic& each) { notes.push_back(each); });
    sources.addFile(dir.write("b.pak", "PACK" + littleEndian({12 + size, 64 * 9000}) + wad + repeated(entry, 9000)));
    ASSERT_EQ(notes.size(), 1);
    EXPECT_CONTAINS(notes[0].message, "at most 1000000 textures");
}

TEST_F(Limits, EntityDefinitions) {
    EXPECT_CONTAINS(fgdFault(numbered("@PointClass = c{0} []\n", 20'001)), "at most 20000 classes");
    EXPECT_CONTAINS(fgdFault("@PointClass = c [" + numbered("k{0}(string)\n", 2001) + "]"), "at most 2000 keys");
    EXPECT_CONTAINS(fgdFault("@BaseClass = b [" + numbered("k{0}(string)\n", 10) + "] @PointClass base(" +
                             repeated("b,", 50'001) + ") = c []"),
                    "at most 500000 keys in all");
    EXPECT_CONTAINS(fgdFault(numbered("@BaseClass base(c{1}) = c{0} []\n", 100) + "@BaseClass = c100 []"),
                    "at most 64 deep");
    EXPECT_CONTAINS(fgdFault("@PointClass model({{" + repeated("!", 5000) + "a}}) = c []"), "1000");
}

TEST_F(Limits, IncludesOfEntityDefinitions) {
    for (int number = 0; number < 2000; ++number) {
        dir.write(fmt::format("{}.fgd", number),
                  number < 40 ? fmt::format("@include \"{}.fgd\"", number + 1) : "@mapsize");
    }
    EXPECT_CONTAINS(fgdFault("@include \"0.fgd\""), "at most 32 deep");
    dir.write("20.fgd", "@mapsize");
    EXPECT_CONTAINS(fgdFault(numbered("@include \"{0}.fgd\"\n", 2000)), "at most 2000 files");
    dir.write("0.fgd", "@mapsize //" + repeated("-", 9 * kBytesInMegabyte));
    EXPECT_CONTAINS(fgdFault("@include \"0.fgd\" //" + repeated("-", 9 * kBytesInMegabyte)), "at most 16 MB");
}

TEST(CompilerLimits, AnEntityBeyondAnyLandscapeIsNamedAndLeftOut) {
    LevelMaker maker;
    maker.room({Vec3(0), Vec3(256)});
    maker.point("info_player_start", Vec3(64));
    maker.entity("light", {{"origin", "0 1e300 0"}});
    const CompiledLevel compiled = maker.compile();
    EXPECT_EQ(compiled.verdict, Verdict::Sealed);
    EXPECT_EQ(compiled.entities.size(), 2U);
    EXPECT_CONTAINS(compiled.diagnostics.at(0).message, "light skipped: it is more than 1000000000 units");
}

TEST(CompilerLimits, APrismOfThousandsOfSidesKeepsItsShape) {
    constexpr int kSides = 3000;
    constexpr double kInradius = 1000;
    std::vector<Plane> planes{axialPlane(2, 1, 8), axialPlane(2, -1, 0)};
    for (int side = 0; side < kSides; ++side) {
        const double angle = 2 * std::numbers::pi * (side + 0.5) / kSides;
        planes.push_back({Vec3(std::cos(angle), std::sin(angle), 0), kInradius});
    }
    Arena arena;
    const Polytope prism = Polytope::enclosedBy(planes, arena);
    EXPECT_EQ(prism.face(0, arena).size(), std::size_t{kSides});
    EXPECT_NEAR(prism.bounds().max.x, kInradius / std::cos(std::numbers::pi / kSides), 1e-6);
}

} // namespace
} // namespace trichord::test
