// Kinds of fault that are common in level editors, and that no one feature's tests cover.
#include "core/authoring/organise.h"
#include "core/authoring/transform.h"
#include "core/base/files.h"
#include "core/document/document.h"
#include "core/document/level_edits.h"
#include "core/model/brush_geometry.h"
#include "importers/bsp/engine_map_name.h"
#include "importers/map/map_clipboard.h"
#include "importers/scenario/plot_svg.h"
#include "importers/scenario/sweep_files.h"
#include "importers/wad/wad_file.h"
#include "tests/core/authoring/authoring_test.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

TEST(Pitfalls, AnOddWorldspawnCompilesWithItsTexturesOrGetsAPlainMessage) {
    LevelMaker maker;
    maker.room({Vec3(0), Vec3(256)});
    const std::string room = must(formatMap(maker.level));
    const std::size_t firstBrush = room.find('{', room.find("worldspawn"));
    const std::string brushes = room.substr(firstBrush, room.rfind('}') - firstBrush);
    const std::string keys = "\"classname\" \"worldspawn\"\n\"wad\" \"own.wad\"\n";
    const std::string start = "{\n\"classname\" \"info_player_start\"\n\"origin\" \"64 64 64\"\n}\n";
    const std::string world = "{\n" + keys + brushes + "}\n";
    const std::string group = "{\n\"classname\" \"func_group\"\n" + brushes + "}\n";

    TempDir dir;
    const Texture wall{"wall", 16, 16, std::vector<std::uint8_t>(340, 77)};
    dir.write("own.wad", must(formatWad(std::array{wall}, {})));
    const auto compile = [&](const std::string& text) {
        fs::remove(dir.path() / "a.bsp");
        return runProgram({binDir() / "trichord", "compile", "--json", dir.write("a.map", text)});
    };
    const std::array layouts{
        start + world, "{\n" + brushes + keys + "}\n" + start, "{\n" + keys + "}\n" + group + start,
        "{\n" + keys + "}\n{\n\"classname\" \"worldspawn\"\n" + brushes + "}\n" + start, "{\n}\n" + world + start};
    for (const std::string& text : layouts) {
        const ShellResult result = compile(text);
        ASSERT_EQ(result.status, 0) << result.output << text;
        EXPECT_EQ(formatValue(member(result.json(), "verdict")), "sealed") << text;
        const WadFile bsp = must(WadFile::open(dir.path() / "a.bsp"));
        EXPECT_EQ(must(bsp.readTexture(bsp.textures().at(0))).pixels, wall.pixels) << text;
    }
    for (const std::string& text : {std::string(), "{\n" + keys + "}\n", start, group + start}) {
        const ShellResult result = compile(text);
        EXPECT_TRUE(result.status == 0
                        ? fs::exists(dir.path() / "a.bsp")
                        : containsText(result.output, "worldspawn") || containsText(result.output, "brush"))
            << result.output;
    }
}

TEST(Pitfalls, LockedTexturesReachTheCompiledFaces) {
    Level level = LevelMaker({{"mapversion", "220"}}).level;
    const Selection cube = addBox(level, kCube);
    const Brush before = firstBrush(level, cube);
    const Affine turn = Affine::rotation({8, -24, 40}, {1, 2, 3}, 50);
    must(transformSelection(level, cube, turn));
    const auto compiled = compileLevel(reloaded(level), {.threads = 1, .clipHulls = false});
    ASSERT_EQ(compiled->faces.size(), 6);
    for (std::size_t side = 0; side < 6; ++side) {
        const Vec3 normal = planeOf(before.faces[side]).normal;
        const Vec3 turned = turn.point(normal) - turn.point(Vec3(0));
        const auto face = std::ranges::max_element(compiled->faces, {}, [&](const CompiledFace& each) {
            return glm::dot(compiled->planes[each.plane].normal, turned) * (each.flipped ? -1 : 1);
        });
        const BrushShape shape = shapeOf(before);
        for (const Vec3& corner : shape.polygons[side]) {
            const Vec2 texel = compiled->surfaces[face->surface].mapping.texel(turn.point(corner));
            EXPECT_LT(glm::distance(texel, textureMapping(before.faces[side].projection, normal).texel(corner)), 1e-3);
        }
    }
}

TEST(Pitfalls, CopyDeletePasteAndTwoUndosReturnNamesLinksAndOrder) {
    LevelMaker maker;
    maker.box({Vec3(-256), Vec3(256)});
    const BrushId hole = maker.subtract(kCube, "wall", 3);
    maker.subtract({Vec3(32), Vec3(128)}, "wall", 5);
    const EntityId door = maker.entity("func_door", {{"targetname", "gate"}});
    maker.box({Vec3(8), Vec3(16)}, "wall", door);
    maker.point("trigger_relay", Vec3(40), {{"target", "gate"}});
    Document document;
    document.reset({.level = maker.level});
    const auto text = [&] { return must(formatMap(document.project().level)); };
    const std::string original = text();

    const Selection chosen{{door}, {hole}};
    const std::string copied = must(copyAsText(maker.level, chosen));
    must(document.edit("Delete", [&](Project& draft) { return deleteSelection(draft.level, chosen); }));
    Diagnostics notes;
    must(document.edit("Paste", [&](Project& draft) {
        return pasteText(draft.level, copied, {}, notes).map([](const Selection&) {});
    }));
    const std::string pasted = text();
    EXPECT_NE(pasted, original);
    EXPECT_CONTAINS(pasted, "\"targetname\" \"gate\"");
    document.undo();
    document.undo();
    EXPECT_EQ(text(), original);
    document.redo();
    document.redo();
    EXPECT_EQ(text(), pasted);
}

TEST(Pitfalls, AnXmlParserReadsUsersTextInPlotsAsText) {
    const std::string markup = "</text><script>a&amp;\"b\"]]><!--";
    const std::string given = markup + "\x01\xEF\xBF\xBF";
    const std::string notUtf8 = "caf\xE9";
    const SweepPlan plan{.axes = {{given, {given, notUtf8}}, {given, {given}}}, .seeds = 1};
    const std::vector<SweepCell> cells{{0, {Outcome()}}, {1, {Outcome()}}};
    const std::string script = "import sys, xml.etree.ElementTree as tree\n"
                               "root = tree.parse(sys.argv[1]).getroot()\n"
                               "assert not any(node.tag.endswith('script') for node in root.iter())\n"
                               "sys.stdout.buffer.write(''.join(root.itertext()).encode())";
    TempDir dir;
    const auto textIn = [&](const std::string& svg) {
        return runProgram({"python3", "-c", script, dir.write("a.svg", svg)}).output;
    };
    EXPECT_CONTAINS(textIn(formatHeatMap(given, plan, cells, SweepMetric::Damage)), markup);
    EXPECT_CONTAINS(textIn(formatPlot(given, {}, {}, {})), markup);
    EXPECT_CONTAINS(textIn(formatPlot(notUtf8, {}, {}, {})), "café");
}

TEST(Pitfalls, ALevelsNameNeverBecomesAnEnginesCommand) {
    for (const char* name : {"e1m1", "my-level_2", "old mine", "höhle"}) {
        EXPECT_EQ(errorOf(checkEngineMapName(name)), "no error");
    }
    for (const char* name : {"a;quit", "a+quit", "+quit", "-nosound", "a\nquit", "a\"b"}) {
        EXPECT_CONTAINS(errorOf(checkEngineMapName(name)), "for a command");
    }
}

} // namespace
} // namespace trichord::test
