#include "core/base/files.h"
#include "core/document/level_edits.h"
#include "core/model/brush_geometry.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "importers/text/encoding.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <random>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

const std::string kPoints = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) ";

// Ids: worldspawn 1, its brushes 2 and 3, the light 4.
const std::string kUntidy = R"(// Game: Quake
{
"classname"	"worldspawn"   // the world
// brush 0
{
(0 0 0.50) (0 1 0.50) (1 0 0.50) rock 0 0 0 1.0 1.0
}
{
patchDef2
{
base/curve
( 3 3 0 0 0 )
}
}
// brush 1
  {
  ( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) {grate 0 0 0 1 1 // see-through
  }
}
/* lights */ { "classname" "light" "origin" "1 2 3" }
// the end)";

Level parse(const std::string& text) {
    Diagnostics ignored;
    return must(parseMap(text, "a.map", ignored));
}

std::string errorIn(const std::string& text) {
    Diagnostics ignored;
    return errorOf(parseMap(text, "a.map", ignored));
}

std::string withFace(const std::string& face) {
    return "{\n{\n" + face + "\n}\n}\n";
}

BrushFace faceOf(const std::string& face) {
    return parse(withFace(face)).brushes.find(BrushId{2})->faces.at(0);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Each entity's properties and brushes, without ids or source text.
auto meaningOf(const Level& level) {
    std::map<EntityId, std::vector<std::vector<BrushFace>>> brushes;
    level.brushes.forEach([&](BrushId, const Brush& brush) { brushes[brush.owner].push_back(brush.faces); });
    std::vector<std::pair<std::vector<Property>, std::vector<std::vector<BrushFace>>>> meaning;
    level.entities.forEach(
        [&](EntityId id, const Entity& each) { meaning.emplace_back(each.properties, brushes[id]); });
    return meaning;
}

TEST(MapReader, ReadsEachKindOfFace) {
    const BrushFace standard = faceOf(kPoints + "rock 1 2 3 4 5");
    EXPECT_EQ(standard.points[1], Vec3(0, 1, 0));
    EXPECT_EQ(standard.projection, (TextureProjection{{}, {1, 2}, 3, {4, 5}}));
    EXPECT_FALSE(standard.surface);

    const BrushFace valve = faceOf(kPoints + "rock [ 1 2 3 4 ] [5 6 7 8] 9 10 11 134217728 4 2.5");
    EXPECT_EQ(valve.projection, (TextureProjection{std::array{Vec3(1, 2, 3), Vec3(5, 6, 7)}, {4, 8}, 9, {10, 11}}));
    EXPECT_EQ(valve.surface, (SurfaceFlags{0x8000000, 4, 2.5}));
}

TEST(MapReader, ReadsEverySpellingOfPrintf) {
    for (const char* format : {"%f", "%e", "%E", "%g", "%#g", "%a", "%A", "%+f", "% f", "%020.3f", "%.60f", "%#.0f"}) {
        for (const double number : {0.0, -96.0, 4096.0, 1e10, -5e9}) {
            std::array<char, 128> spelling{};
            std::snprintf(spelling.data(), spelling.size(), format, number);
            EXPECT_EQ(faceOf(kPoints + "rock 0 0 " + spelling.data() + " 1 1").projection.rotation, number) << format;
        }
    }
}

TEST(MapReader, TheTokenAfterTheThirdPointIsAName) {
    for (const std::string name : {"{fence", "666", "*lava1", "+0button", "[x", "}", "(a)", "Stone Walls15", ";a"}) {
        EXPECT_EQ(faceOf(kPoints + name + " 0 0 0 1 1").texture, name);
        Level level = parse(withFace(kPoints + "rock 0 0 0 1 1"));
        must(setFaceTexture(level, BrushId{2}, 0, name));
        EXPECT_EQ(meaningOf(parse(must(formatMap(level)))), meaningOf(level)) << name;
    }
}

TEST(MapReader, ErrorsHaveLineAndColumnWithAnyLineEnd) {
    for (const char* lineEnd : {"\n", "\r\n", "\r"}) {
        const std::string error = errorIn(replaced(withFace("( 0 15,998682 0 )"), "\n", lineEnd));
        EXPECT_CONTAINS(error, "a.map:3:5: error: expected a number");
        EXPECT_CONTAINS(error, "'15,998682'");
    }
    EXPECT_CONTAINS(errorIn(withFace(kPoints + "rock nan 0 0 1 1")), "a.map:3:36:");
    EXPECT_CONTAINS(errorIn(withFace(kPoints + "rock 0 0 0 1e999 1")), "'1e999'");
    EXPECT_CONTAINS(errorIn("\n{\n\"a\" \"b\"\n"), "close the entity from line 2, but the file ends here");
}

TEST(MapReader, ValuesKeepQuotesAndBackslashes) {
    for (const std::string value :
         {R"(C:\maps\)", R"(say \"hi\")", R"(\")", "// not a comment", "{ }", "", "two\nlines"}) {
        const Level level = parse("{\n\"key\" \"" + value + "\"\n\"next\" \"1\"\n}\n");
        EXPECT_EQ(level.entities.find(EntityId{1})->properties, (std::vector<Property>{{"key", value}, {"next", "1"}}));
    }
}

TEST(MapReader, AMissingOrBareQuoteIsAWarning) {
    Diagnostics warnings;
    const Level level = must(parseMap("{\n\"a\" \"open\n\"b\" \"say \"hi\" now\"\n}\n", "a.map", warnings));
    EXPECT_EQ(level.entities.find(EntityId{1})->properties,
              (std::vector<Property>{{"a", "open"}, {"b", "say \"hi\" now"}}));
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_EQ(warnings[0].place.line, 2);
    EXPECT_EQ(warnings[1].place.line, 3);
}

TEST(MapReader, WarnsOfPatchesAndKnowsLines) {
    Diagnostics warnings;
    const Level level = must(parseMap(kUntidy, "a.map", warnings));
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_CONTAINS(describe(warnings[0]), "a.map:8: warning: patchDef2");
    EXPECT_EQ(level.brushes.size(), 2);
    EXPECT_EQ(level.brushes.find(BrushId{3})->source.line, 16);
    EXPECT_EQ(level.entities.find(EntityId{4})->vector("origin"), Vec3(1, 2, 3));
}

TEST(MapWriter, AnUneditedFileComesBackInEachEncodingAndLineEnd) {
    for (const char* lineEnd : {"\n", "\r\n", "\r"}) {
        for (const TextEncoding encoding : {TextEncoding::Utf8, TextEncoding::Utf8WithMark, TextEncoding::Windows1252,
                                            TextEncoding::Utf16LittleEndian, TextEncoding::Utf16BigEndian}) {
            const std::string bytes = encodeText(replaced(kUntidy, "\n", lineEnd) + " é", encoding);
            EXPECT_EQ(must(formatMap(parse(bytes))), bytes);
        }
    }
}

TEST(MapWriter, AnEditChangesOnlyItsOwnLines) {
    Level level = parse(replaced(kUntidy, "\n", "\r\n"));
    must(setProperty(level, EntityId{1}, "wad", "a.wad"));
    must(setFaceTexture(level, BrushId{2}, 0, "sand"));
    std::string expected = replaced(kUntidy, "// brush 0", "\"wad\" \"a.wad\"\n// brush 0");
    expected = replaced(expected, "(0 0 0.50) (0 1 0.50) (1 0 0.50) rock 0 0 0 1.0 1.0",
                        "( 0 0 0.5 ) ( 0 1 0.5 ) ( 1 0 0.5 ) sand 0 0 0 1 1");
    EXPECT_EQ(must(formatMap(level)), replaced(expected, "\n", "\r\n"));
}

TEST(MapWriter, ANewBrushInAValveMapGetsAxesWithTheSameMapping) {
    Level level = parse(withFace(kPoints + "rock [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"));
    const BrushFace face = faceOf(kPoints + "rock 3 4 30 2 0.5");
    const BrushId id = level.add(Brush{EntityId{1}, {face}});
    const TextureProjection saved = parse(must(formatMap(level))).brushes.find(id)->faces.at(0).projection;
    ASSERT_TRUE(saved.axes);
    const Vec3 up(0, 0, 1);
    EXPECT_LT(glm::distance(textureMapping(saved, up).texel({70, 9, 0}),
                            textureMapping(face.projection, up).texel({70, 9, 0})),
              1e-9);
}

TEST(MapWriter, RefusesWhatWouldNotComeBack) {
    Level level;
    level.add(Entity{{{"message", "a\" \"b\" \"c"}}});
    EXPECT_CONTAINS(errorOf(formatMap(level)), "\"message\"");
}

TEST(MapWriter, RandomEditsSurviveASave) {
    const std::vector<std::string> values = {"", "1", R"(C:\)", R"(\"q\")", "// x", "}", " é "};
    for (unsigned seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        Level level = parse(kUntidy);
        for (int step = 0; step < 6; ++step) {
            const auto id = static_cast<std::uint32_t>(1 + random() % level.lastId);
            const std::string key = std::array{"origin", "a", "b"}[random() % 3];
            const std::array<std::function<void()>, 6> edits = {
                [&] { std::ignore = setProperty(level, EntityId{id}, key, values[random() % values.size()]); },
                [&] { std::ignore = removeProperty(level, EntityId{id}, key); },
                [&] { std::ignore = deleteEntity(level, EntityId{id}); },
                [&] { std::ignore = deleteSelection(level, {.brushes = {BrushId{id}}}); },
                [&] {
                    std::ignore = moveEntity(level, EntityId{id}, {0.1, -8, 1e-7});
                },
                [&] {
                    must(addEntity(level, "light", {1, 2, 3}));
                }};
            edits[random() % edits.size()]();
        }
        const std::string text = must(formatMap(level));
        ASSERT_EQ(meaningOf(parse(text)), meaningOf(level)) << text;
        EXPECT_CONTAINS(text, "base/curve");
    }
}

TEST(MapWriter, ADamagedFileIsRefusedOrComesBackWhole) {
    std::mt19937 random(1);
    int readable = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        std::string text = kUntidy;
        for (int change = 0; change < 2; ++change) {
            const std::size_t at = random() % (text.size() + 1);
            const std::size_t length = trial % 10 == 0 ? text.size() : random() % 3;
            text.replace(at, length, random() % 2, "\"\\{}()[/*\n\r ;-"[random() % 15]);
        }
        Diagnostics ignored;
        if (const Result<Level> level = parseMap(text, "a.map", ignored)) {
            ASSERT_EQ(must(formatMap(*level)), text);
            ++readable;
        } else {
            ASSERT_GT(level.error().place.column, 0) << text;
        }
    }
    EXPECT_GT(readable, 500);
}

TEST(MapWriter, EveryRealMapComesBackByteForByteAndMeansTheSameRewritten) {
    REQUIRE_SHARED_FILES();
    int maps = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sharedDir() / "data/maps")) {
        if (entry.path().extension() != ".map") {
            continue;
        }
        ++maps;
        const std::string bytes = must(readFile(entry.path()));
        const Level level = parse(bytes);
        EXPECT_TRUE(must(formatMap(level)) == bytes) << entry.path();

        Level bare = level;
        level.entities.forEach([&](EntityId id, const Entity& each) { bare.entities.set(id, {each.properties}); });
        level.brushes.forEach([&](BrushId id, const Brush& each) { bare.brushes.set(id, {each.owner, each.faces}); });
        // Rewriting turns the Standard faces of a mixed file into Valve ones.
        if (entry.path().filename() != "mixedFormats.map") {
            EXPECT_TRUE(meaningOf(parse(must(formatMap(bare)))) == meaningOf(level)) << entry.path();
        }
    }
    EXPECT_GT(maps, 60);
}

} // namespace
} // namespace trichord::test
