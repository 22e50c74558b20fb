#include "core/authoring/transform.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "importers/t3d/t3d_reader.h"
#include "importers/t3d/t3d_writer.h"
#include "tests/importers/exchange/solids.h"
#include "tests/support/files.h"

namespace trichord::test {
namespace {

class T3dWriting : public testing::Test {
protected:
    std::string write(const Level& level, T3dDialect dialect) {
        std::string text = must(formatT3d(level, wallTexture(), {dialect, usualScaleOf(dialect)}, diagnostics));
        // One blank for each run, so that the expectations can be read.
        std::ranges::replace_if(
            text, [](char letter) { return letter < ' '; }, ' ');
        text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                   text.end());
        return text;
    }

    Level throughT3d(const Level& level, T3dDialect dialect) {
        const std::string text = must(formatT3d(level, wallTexture(), {dialect, usualScaleOf(dialect)}, diagnostics));
        return must(parseMap(must(formatMap(must(parseT3d(text, "a.t3d", diagnostics)))), "a.map", diagnostics));
    }

    Diagnostics diagnostics;
};

constexpr std::array kDialects{T3dDialect::Classic, T3dDialect::Unreal5};

TEST_F(T3dWriting, AnAsymmetricRoomHasTheCoordinatesWorkedOutByHand) {
    const std::string classic = write(crookedRoom().level, T3dDialect::Classic);
    // The side arm lies to our +Y, which is Unreal's -Y. A start that faces our +Y has turned back a quarter.
    EXPECT_CONTAINS(classic, "CsgOper=CSG_Subtract Location=(X=448.000000,Y=-224.000000,Z=48.000000)");
    EXPECT_CONTAINS(classic, "Vertex +00064.000000,-00096.000000,+00048.000000");
    EXPECT_CONTAINS(classic, "Location=(X=32.000000,Y=-96.000000,Z=24.000000) Rotation=(Pitch=0,Yaw=-16384,Roll=0)");
    EXPECT_CONTAINS(classic, "LightBrightness=75 LightHue=0 LightSaturation=0 LightRadius=11");
    EXPECT_FALSE(containsText(classic, "TrichordBackground"));

    const std::string modern = write(crookedRoom().level, T3dDialect::Unreal5);
    EXPECT_CONTAINS(modern, "RelativeLocation=(X=1400.000000,Y=-700.000000,Z=150.000000) End Object "
                            "BrushType=Brush_Subtract");
    EXPECT_CONTAINS(modern, "Vertex +00200.000000,-00300.000000,+00150.000000");
    EXPECT_CONTAINS(modern, "RelativeLocation=(X=100.000000,Y=-300.000000,Z=75.000000) "
                            "RelativeRotation=(Pitch=0.000000,Yaw=-90.000000,Roll=0.000000)");
    // The block reaches 64 units beyond the room's 512 by 320 by 96, and is first.
    EXPECT_CONTAINS(modern,
                    "RelativeLocation=(X=800.000000,Y=-500.000000,Z=150.000000) End Object BrushType=Brush_Add");
    EXPECT_LT(modern.find("Vertex +01000.000000,+00700.000000,+00350.000000"), modern.find("Brush_Subtract"));
    // 32 texels of 3.125 cm are one repeat, which is 100; 16 texels make that twice as fast.
    EXPECT_CONTAINS(modern, "TextureU +00001.000000,+00000.000000,+00000.000000 "
                            "TextureV +00000.000000,+00002.000000,+00000.000000");
}

TEST_F(T3dWriting, EveryPolygonWindsAboutItsNormal) {
    const std::string text = write(crookedRoom().level, T3dDialect::Classic);
    const auto next = [&](std::size_t& at, const char* key) {
        at = text.find(key, at) + 7;
        return Vec3(std::stod(text.substr(at, 13)), std::stod(text.substr(at + 14, 13)),
                    std::stod(text.substr(at + 28, 13)));
    };
    int polygons = 0;
    for (std::size_t at = 0; text.find("Normal ", at) != std::string::npos; ++polygons) {
        const std::array found{next(at, "Normal "), next(at, "Vertex "), next(at, "Vertex "), next(at, "Vertex ")};
        EXPECT_GT(glm::dot(glm::cross(found[2] - found[1], found[3] - found[1]), found[0]), 0);
        EXPECT_GT(glm::dot(found[1], found[0]), 0);
    }
    EXPECT_EQ(polygons, 30);
}

TEST_F(T3dWriting, ALevelComesBackWithItsSolidTexturesAndEntities) {
    LevelMaker maker = crookedRoom();
    Brush wedge = boxBrush(maker.entity("csg_brush", {{"order", "5"}}), {{300, 20, 10}, {340, 50, 70}}, "wall");
    for (BrushFace& face : wedge.faces) {
        face.projection = {.offset = {3, 11}, .rotation = 20, .scale = {0.5, -2}};
    }
    TransformReport report;
    const Affine turn = Affine::rotation({320, 35, 40}, glm::normalize(Vec3(1, 2, 3)), 25);
    maker.level.add(must(transformedBrush(wedge, turn, false, report)));
    maker.box({{0, 0, 0}, {64, 64, 16}}, "*water1");
    const Vec3 point = turn.point({340, 30, 20});
    const Vec3 normal = turn.direction({1, 0, 0});
    for (const T3dDialect dialect : kDialects) {
        const Level back = throughT3d(maker.level, dialect);
        expectSameSolid(maker.level, back);
        EXPECT_EQ(back.brushes.size(), maker.level.brushes.size());
        EXPECT_LT(glm::distance(texelAt(back, point, normal), texelAt(maker.level, point, normal)), 0.01);
        EXPECT_EQ(compileLevel(back)->leafAt({8, 8, 8}).contents, Contents::Water);
        EXPECT_EQ(firstOfClass(back, "info_player_start").get("angle"), "90");
        EXPECT_TRUE(std::ranges::is_permutation(firstOfClass(back, "light").properties,
                                                firstOfClass(maker.level, "light").properties));
    }
    EXPECT_EQ(firstOfClass(throughT3d(maker.level, T3dDialect::Unreal5), "func_door").get("targetname"), "gate");
}

TEST_F(T3dWriting, RealLevelsKeepTheirSolid) {
    REQUIRE_SHARED_FILES();
    for (const char* name : {"id-gpl/dm4.map", "librequake/lq1/maps/src/dm/lqdm13.map"}) {
        SCOPED_TRACE(name);
        const Level level = must(readMap(sharedDir() / "data/maps" / name, diagnostics));
        for (const T3dDialect dialect : kDialects) {
            expectSameSolid(level, throughT3d(level, dialect));
        }
    }
}

TEST_F(T3dWriting, ABrushKeepsItsNameInUnreal5AndClassicListsIt) {
    Level level = crookedRoom().level;
    const EntityId hall = level.add(
        Entity{{{"classname", "csg_brush"}, {"operation", "subtract"}, {"order", "99"}, {"targetname", "pump hall"}}});
    level.add(boxBrush(hall, {{-128, 0, 0}, {0, 64, 64}}, "wall"));
    EXPECT_CONTAINS(write(level, T3dDialect::Unreal5), "ActorLabel=\"pump hall\"");
    std::string operation;
    throughT3d(level, T3dDialect::Unreal5).entities.forEach([&](EntityId, const Entity& entity) {
        operation += entity.get("targetname") == "pump hall" ? entity.get("operation") : "";
    });
    EXPECT_EQ(operation, "subtract");
    EXPECT_FALSE(containsText(allMessages(diagnostics), "csg_brush.targetname"));
    write(level, T3dDialect::Classic);
    EXPECT_CONTAINS(allMessages(diagnostics), "csg_brush.targetname (1)");
}

TEST_F(T3dWriting, WhatIsNotCarriedIsListed) {
    LevelMaker maker = crookedRoom();
    maker.point("monster_dog", {64, 64, 24});
    maker.point("light", {64, 64, 64}, {{"style", "3"}});
    maker.box({{0, 0, 0}, {8, 8, 8}}, "Stone Walls15");
    write(maker.level, T3dDialect::Classic);
    for (const char* loss : {"monster_dog (1)", "light.style (1)", "func_door (1)", "is Stone_Walls15"}) {
        EXPECT_CONTAINS(allMessages(diagnostics), loss);
    }
}

} // namespace
} // namespace trichord::test
