#include "core/authoring/brush_shape.h"
#include "core/base/files.h"
#include "importers/map/map_clipboard.h"
#include "importers/map/map_writer.h"
#include "importers/t3d/t3d_reader.h"
#include "importers/text/encoding.h"
#include "tests/importers/exchange/solids.h"
#include "tests/support/files.h"

#include <fmt/format.h>

#include <random>
#include <sstream>

namespace trichord::test {
namespace {

std::string polygon(std::initializer_list<Vec3> corners, const std::string& heading = "Texture=Pkg.Group.Rock") {
    std::string text =
        "Begin Polygon " + heading + "\nOrigin 1,2,3\nTextureU 2,0,0\nTextureV 0,0.5,0.5\nPan U=5 V=-7\n";
    for (const Vec3& corner : corners) {
        text += fmt::format("Vertex {:+013.6f},{:+013.6f},{:+013.6f}\n", corner.x, corner.y, corner.z);
    }
    return text + "End Polygon\n";
}

/// The outline is counter-clockwise in X and Y. Each cap is one polygon, concave or not.
std::string prism(const std::vector<Vec2>& outline, double height) {
    std::string text = "Begin PolyList\n";
    std::string top;
    std::string bottom;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 from = outline[index];
        const Vec2 to = outline[(index + 1) % outline.size()];
        text += polygon({{from, 0}, {to, 0}, {to, height}, {from, height}});
        top += fmt::format("Vertex {},{},{}\n", from.x, from.y, height);
        bottom.insert(0, fmt::format("Vertex {},{},0\n", from.x, from.y));
    }
    return text + "Begin Polygon\n" + top + "End Polygon\nBegin Polygon\n" + bottom + "End Polygon\nEnd PolyList\n";
}

std::string block() {
    return prism({{0, 0}, {100, 0}, {100, 20}, {0, 20}}, 10);
}

std::string actor(const std::string& properties, const std::string& polygons = block(), const char* kind = "Brush") {
    return fmt::format("Begin Actor Class=Engine.{} Name=Thing\nBegin Brush Name=Model\n{}End Brush\n{}\nEnd Actor\n",
                       kind, polygons, properties);
}

class T3dReading : public testing::Test {
protected:
    Level read(const std::string& text) { return must(parseT3d(text, "a.t3d", diagnostics)); }

    std::string boundsText(const std::string& text) {
        const Box bounds = SolidOracle(read(text)).bounds();
        return formatVector(glm::round(bounds.min) + 0.0) + " to " + formatVector(glm::round(bounds.max) + 0.0);
    }

    static double volumeOf(const Level& level) {
        double volume = 0;
        level.brushes.forEach([&](BrushId, const Brush& brush) { volume += shapeOf(brush).volume; });
        return volume;
    }

    Diagnostics diagnostics;
};

TEST_F(T3dReading, TransformsApplyInUnrealsOrderAndHandedness) {
    const auto moved = [&](const std::string& properties) {
        return boundsText(actor("CsgOper=CSG_Add\n" + properties));
    };
    EXPECT_EQ(moved(""), "0 -20 0 to 100 0 10");
    EXPECT_EQ(moved("Location=(X=512,Z=-64)\nPrePivot=(Y=5)"), "512 -15 -64 to 612 5 -54");
    // Yaw takes Unreal's X to its Y, pitch takes X to Z, and roll takes Y to -Z.
    EXPECT_EQ(moved("Rotation=(Yaw=16384)"), "-20 -100 0 to 0 0 10");
    EXPECT_EQ(moved("Rotation=(Pitch=16384)"), "-10 -20 0 to 0 0 100");
    EXPECT_EQ(moved("Rotation=(Roll=16384)"), "0 -10 -20 to 100 0 0");
    EXPECT_EQ(moved("Rotation=(Pitch=16384,Yaw=16384,Roll=16384)"), "-10 -20 0 to 0 0 100");
    EXPECT_EQ(moved("MainScale=(Scale=(Y=-1),SheerAxis=SHEER_ZX)"), "0 0 0 to 100 20 10");
    EXPECT_EQ(moved("Rotation=(Yaw=16384)\nMainScale=(Scale=(X=2))\nPostScale=(Scale=(X=-3))"), "0 -200 0 to 60 0 10");
    EXPECT_EQ(allMessages(diagnostics), "");
    moved("MainScale=(SheerRate=0.5)");
    EXPECT_CONTAINS(allMessages(diagnostics), "Thing: its sheer was left out");
}

TEST_F(T3dReading, TexturesKeepTheirTexelsThroughATransform) {
    const Level level = read(actor("CsgOper=CSG_Add\nLocation=(X=7)\nRotation=(Yaw=16384)\nMainScale=(Scale=(X=-2))"));
    // The brush's own (100, 0, 10) has u = 99 * 2 + 5 and v = -2 * 0.5 + 7 * 0.5 - 7.
    EXPECT_LT(glm::distance(texelAt(level, {7, 200, 10}, {1, 0, 0}), Vec2(203, -4.5)), 1e-6);
}

TEST_F(T3dReading, EveryDialectGivesTheSameBrush) {
    const std::string expected = "-15 -107 9 to 5 -7 29";
    EXPECT_EQ(boundsText("begin map\r\n// note\r\n" + actor("") +
                         actor("CSGOPER=csg_add // why\nlocation=(x=5,y=7,z=9)\nRotation=(Yaw=16384)\nGroup(3)=a\n"
                               "MainScale=(Scale=(Z=2))") +
                         "Begin Surface\nEnd Surface\nend map"),
              expected);
    EXPECT_EQ(boundsText("; old\nBegin Map\nBegin Brush Name=Builder\nSettings CSG=0\n" + block() +
                         "End Brush\nBegin Brush Name=B\nSettings  CSG=1 Flags=0 PolyFlags=0\nLocation +5.0,+7.0,+9.0\n"
                         "Scale X=1 Y=1 Z=2 S=0 AXIS=5\nRotation 0,16384,0 ; turned\n" +
                         block() + "End Brush\nEnd Map\n"),
              expected);
    const std::string modern = R"(Begin Map
Begin Level
Begin Actor Class=/Script/Engine.Brush Name=Box_1 Archetype=/Script/Engine.Brush'/Script/Engine.Default__Brush'
Begin Object Class=/Script/Engine.BrushComponent Name="BrushComponent0"
End Object
Begin Object Name="BrushComponent0"
RelativeLocation=(X=5.000000,Y=7.000000,Z=9.000000)
RelativeRotation=(Pitch=0.000000,Yaw=90.000000,Roll=0.000000)
RelativeScale3D=(X=1.000000,Y=1.000000,Z=2.000000)
End Object
BrushType=Brush_Add
Begin Brush Name=Model_2
)" + block() + "End Brush\nRootComponent=BrushComponent'\"BrushComponent0\"'\nEnd Actor\nEnd Level\nEnd Map\n";
    for (const TextEncoding encoding :
         {TextEncoding::Utf8, TextEncoding::Utf8WithMark, TextEncoding::Utf16LittleEndian}) {
        EXPECT_EQ(boundsText(encodeText(modern, encoding)), expected);
    }
}

TEST_F(T3dReading, BrushesApplyInFileOrderAndMoversDoNotCarve) {
    const Level level = read(actor("") + actor("CsgOper=CSG_Subtract") + actor("CsgOper=CSG_Add\nLocation=(X=50)") +
                             actor("CsgOper=CSG_Subtract\nLocation=(X=75)") +
                             actor("CsgOper=CSG_Subtract\nLocation=(Z=100)", block(), "Mover"));
    const SolidOracle solid(level);
    EXPECT_FALSE(solid.isSolid({25, -10, 5}));
    EXPECT_TRUE(solid.isSolid({60, -10, 5}));
    EXPECT_FALSE(solid.isSolid({90, -10, 5}));
    EXPECT_TRUE(solid.isSolid({25, -10, 105}));
    EXPECT_EQ(firstOfClass(level, "func_wall").get("_tb_name"), "Thing");
}

TEST_F(T3dReading, AConcaveBrushBecomesConvexPiecesOfTheSameVolume) {
    const Level level = read(prism({{0, 0}, {90, 0}, {90, 60}, {60, 60}, {60, 20}, {30, 20}, {30, 60}, {0, 60}}, 10));
    EXPECT_EQ(level.brushes.size(), 3);
    EXPECT_NEAR(volumeOf(level), (90 * 60 - 30 * 40) * 10, 1e-6);
    EXPECT_FALSE(SolidOracle(level).isSolid({45, -40, 5}));
}

TEST_F(T3dReading, SheetsAndFlagsBecomeWhatMeansTheSameHere) {
    const std::string sheet =
        "Begin PolyList\n" + polygon({{0, 0, 0}, {8, 0, 0}, {8, 8, 0}, {0, 8, 0}}) + "End PolyList\n";
    const Level level = read(actor("CsgOper=CSG_Add", sheet) + actor("CsgOper=CSG_Add\nPolyFlags=67108873", sheet) +
                             actor("CsgOper=CSG_Add\nPolyFlags=36") + actor("CsgOper=CSG_Add\nPolyFlags=1") +
                             actor("CsgOper=CSG_Add", "") + "Begin Actor Class=Nali\nEnd Actor\n");
    std::vector<std::string> made;
    level.brushes.forEach([&](BrushId, const Brush& brush) {
        made.push_back(fmt::format("{} {}", level.entities.find(brush.owner)->classname(),
                                   std::ranges::max(brush.faces, {}, [](const BrushFace& face) {
                                       return face.texture == "Rock" || face.texture == "zoneportal";
                                   }).texture));
    });
    EXPECT_EQ(made, (std::vector<std::string>{"func_detail_illusionary Rock", "worldspawn zoneportal",
                                              "func_detail Rock", "worldspawn clip"}));
    for (const char* loss : {"Nali (1)", "translucent (6)", "encloses no space", "flat sheets"}) {
        EXPECT_CONTAINS(allMessages(diagnostics), loss);
    }
}

TEST_F(T3dReading, TexturesWhoseNamesMergeOrMakeSkyAreListed) {
    std::string polygons = block();
    read(actor("CsgOper=CSG_Add", polygons));
    EXPECT_EQ(allMessages(diagnostics), "");
    polygons.replace(polygons.find("Pkg.Group.Rock"), 14, "City.Rock");
    polygons.replace(polygons.find("Pkg.Group.Rock"), 14, "City.Skylight");
    read(actor("CsgOper=CSG_Add", polygons));
    EXPECT_CONTAINS(allMessages(diagnostics), "merges these: city.rock (1), pkg.group.rock (2)");
    EXPECT_CONTAINS(allMessages(diagnostics), "begin with sky: Skylight (1)");
}

TEST_F(T3dReading, LightsAndStartsArrive) {
    const Level level = read("Begin Actor Class=Light\nLocation=(X=1,Y=2,Z=3)\nLightBrightness=100\nLightHue=128\n"
                             "LightSaturation=0\nLightRadius=7\nEnd Actor\n"
                             "Begin Actor Class=PlayerStart\nLocation=(Y=-64)\nRotation=(Yaw=16384)\nEnd Actor\n");
    EXPECT_EQ(firstOfClass(level, "light").properties,
              (std::vector<Property>{
                  {"classname", "light"}, {"origin", "1 -2 3"}, {"light", "400"}, {"wait", "2"}, {"_color", "0 1 1"}}));
    EXPECT_EQ(firstOfClass(level, "info_player_start").get("origin"), "0 64 0");
    EXPECT_EQ(firstOfClass(level, "info_player_start").get("angle"), "270");
}

TEST_F(T3dReading, WhatAModernLightCannotKeepIsListed) {
    const auto light = [](const char* properties) {
        return fmt::format(
            "Begin Actor Class=/Script/Engine.PointLight Name=Lamp\nBegin Object Name=\"LightComponent0\"\n"
            "{}\nEnd Object\nRootComponent=\"LightComponent0\"\nTags(0)=\"Flicker\"\nEnd Actor\n",
            properties);
    };
    const Level level = read(light("IntensityUnits=EV\nIntensity=4\nTemperature=3000\nAttachParent=Root") +
                             light("bAffectsWorld=False"));
    EXPECT_EQ(level.entities.size(), 2U);
    EXPECT_EQ(firstOfClass(level, "light").get("light"), "600");
    std::string said;
    for (const Diagnostic& each : diagnostics) {
        said += each.message + '\n';
    }
    for (const char* part : {"left out: Tags (1), Temperature (1)\n", "PointLight that gives no light (1)",
                             "it is attached", "with the scale 3.125"}) {
        EXPECT_CONTAINS(said, part);
    }
}

TEST_F(T3dReading, APastedBrushSurvivesTheLossOfAnyOneLine) {
    std::vector<std::string> lines;
    std::istringstream whole("Begin Map\n" + actor("CsgOper=CSG_Add") + "End Map\n");
    for (std::string line; std::getline(whole, line);) {
        lines.push_back(line);
    }
    for (std::size_t lost = 0; lost < lines.size(); ++lost) {
        std::vector<std::string> rest = lines;
        rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(lost));
        Level level = LevelMaker({{"mapversion", "220"}}).level;
        diagnostics.clear();
        must(pasteText(level, fmt::format("{}", fmt::join(rest, "\n")), {}, diagnostics));
        EXPECT_NEAR(volumeOf(level), 20000, 1e-6) << lines[lost];
        // These two may be omitted.
        EXPECT_EQ(diagnostics.empty(), lines[lost].starts_with("Pan") || lines[lost].starts_with("Csg")) << lines[lost];
    }
}

TEST_F(T3dReading, FaultsAreNamedWithTheirPlace) {
    std::string damaged = block();
    damaged.replace(damaged.find("+00100.000000"), 13, "+00100,000000");
    EXPECT_NEAR(volumeOf(read(damaged)), 20000, 1e-6);
    EXPECT_CONTAINS(allMessages(diagnostics), "a.t3d:8:8: warning: this Vertex is not three numbers");
    const auto error = [&](const std::string& text) { return errorOf(parseT3d(text, "a.t3d", diagnostics)); };
    EXPECT_CONTAINS(error("{ }"), "this is not T3D text");
    EXPECT_CONTAINS(error(actor("CsgOper=CSG_Add\nLocation=(X=1e300)")), "a.t3d:1: error: Brush Thing reaches more");
    EXPECT_CONTAINS(error(fmt::format("{}", fmt::join(std::vector<std::string>(40, "Begin Object"), "\n"))),
                    "a.t3d:33: error: blocks are nested more than 32 deep");
}

TEST_F(T3dReading, WhateverDamagedTextGivesCanBeSaved) {
    const std::string whole = actor("CsgOper=CSG_Subtract\nRotation=(Yaw=5000)\nMainScale=(Scale=(X=2))",
                                    prism({{0, 0}, {90, 0}, {90, 60}, {45, 20}, {0, 60}}, 10)) +
                              "Begin Actor Class=Light\nLightRadius=7\nTags(0)=\"style=1\"\nEnd Actor\n";
    const std::array<std::string, 10> scraps{"", "-", "e300", "e-300", "9", "\n", "(", "\"", "\\", "\nEnd Actor\n"};
    std::mt19937 random(1);
    int readable = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        std::string text = whole;
        for (int change = 0; change < 12; ++change) {
            const std::size_t at = random() % text.size();
            const std::size_t length = random() % 3;
            text.replace(at, length, scraps.at(random() % scraps.size()));
        }
        if (const Result<Level> level = parseT3d(text, "a.t3d", diagnostics)) {
            ++readable;
            ASSERT_EQ(errorOf(formatMap(*level)), "no error") << text;
        }
    }
    EXPECT_GT(readable, 500);
}

/// By the divergence theorem, straight from a bare list's text.
double volumeInText(const std::string& text) {
    std::istringstream lines(text);
    std::vector<Vec3> corners;
    double volume = 0;
    for (std::string line; std::getline(lines, line);) {
        if (line.find("Vertex") != std::string::npos || line.find("VERTEX") != std::string::npos) {
            std::ranges::replace_if(
                line, [](char letter) { return letter > '9' || letter == ','; }, ' ');
            Vec3& corner = corners.emplace_back();
            std::istringstream(line) >> corner.x >> corner.y >> corner.z;
            volume +=
                corners.size() < 3 ? 0 : glm::dot(corners[0], glm::cross(corners[corners.size() - 2], corner)) / 6;
        } else {
            corners.clear();
        }
    }
    return volume;
}

TEST_F(T3dReading, RealFilesImportAndCompile) {
    REQUIRE_SHARED_FILES();
    for (const char* name : {"Arrow.t3d", "cave_test.t3d"}) {
        const std::string text = must(readFile(sharedDir() / "data/unreal" / name));
        const Level level = read(text);
        EXPECT_NEAR(volumeOf(level) / volumeInText(text), 1, 1e-4) << name;
        const CompiledLevel compiled = compileLevel(level).value();
        EXPECT_FALSE(hasErrors(compiled.diagnostics)) << allMessages(compiled.diagnostics);
        EXPECT_EQ(openEdges(compiled), 0) << name;
    }
    Level mirra = must(readT3d(sharedDir() / "data/unreal/mirra.t3d", diagnostics));
    mirra.add(Entity{{{"classname", "info_player_start"}, {"origin", "0 0 127"}}});
    const CompiledLevel compiled = compileLevel(mirra).value();
    EXPECT_EQ(compiled.verdict, Verdict::Sealed);
    EXPECT_EQ(compiled.textureNames, std::vector<std::string>{"greenfloor"});
}

} // namespace
} // namespace trichord::test
