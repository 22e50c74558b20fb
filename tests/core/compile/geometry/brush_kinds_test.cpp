#include "tests/support/levels.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

constexpr double kRoomArea = 2 * 512 * 512 + 4 * 512 * 256;
/// A cube of 64 standing on the floor.
const Box kCrate{{100, 100, 0}, {164, 164, 64}};
constexpr double kSquare = 64 * 64;

class BrushKinds : public testing::Test {
protected:
    void SetUp() override {
        maker.room({{0, 0, 0}, {512, 512, 256}});
        maker.point("info_player_start", {400, 400, 32});
    }

    CompiledLevel withCrate(const std::string& classname, const std::string& texture, std::vector<Property> keys = {}) {
        LevelMaker copy = maker;
        copy.box(kCrate, texture, copy.entity(classname, std::move(keys)));
        return copy.compile();
    }

    LevelMaker maker;
};

TEST_F(BrushKinds, EachHasItsContentsCollisionAndFaces) {
    struct Case {
        const char* classname;
        const char* texture;
        Contents contents;
        bool collides;
        double ownSquares;
        bool hidesFloor;
        bool structural;
    };
    for (const Case& each : {
             Case{"func_group", "crate", Contents::Solid, true, 5, true, true},
             Case{"func_detail", "crate", Contents::Solid, true, 5, true, false},
             Case{"func_detail_wall", "crate", Contents::Solid, true, 5, false, false},
             Case{"func_detail_fence", "crate", Contents::Solid, true, 5, false, false},
             Case{"func_detail_illusionary", "crate", Contents::Empty, false, 5, false, false},
             Case{"func_group", "{bars", Contents::Solid, true, 5, false, false},
             Case{"func_group", "*water", Contents::Water, false, 10, false, true},
             Case{"func_group", "*slime1", Contents::Slime, false, 10, false, true},
             Case{"func_group", "*LAVA1", Contents::Lava, false, 10, false, true},
             Case{"func_group", "*waterskip", Contents::Water, false, 0, false, true},
             Case{"func_detail", "*water", Contents::Water, false, 10, false, false},
             Case{"func_group", "sky4", Contents::Sky, true, 5, true, true},
             Case{"func_group", "skip", Contents::Solid, true, 0, true, true},
             Case{"func_group", "common/caulk", Contents::Solid, true, 0, true, true},
             Case{"func_group", "clip", Contents::Empty, true, 0, false, false},
             Case{"func_group", "common/weapclip", Contents::Empty, true, 0, false, false},
             Case{"func_group", "hint", Contents::Empty, false, 0, false, true},
             Case{"func_group", "hintskip", Contents::Empty, false, 0, false, false},
         }) {
        SCOPED_TRACE(std::string(each.classname) + " " + each.texture);
        const CompiledLevel level = withCrate(each.classname, each.texture);
        EXPECT_EQ(level.leafAt(kCrate.centre()).contents, each.contents);
        EXPECT_EQ(level.hullIsSolidAt(1, {90, 132, 40}), each.collides);
        EXPECT_EQ(level.hullIsSolidAt(2, {70, 132, 40}), each.collides);
        EXPECT_FALSE(level.hullIsSolidAt(1, {70, 132, 40}));
        EXPECT_EQ(level.collisionBrushes.size(), each.collides ? 7U : 6U);
        EXPECT_NEAR(areaWithTexture(level, each.texture), each.ownSquares * kSquare, 1e-6);
        EXPECT_NEAR(areaWithTexture(level, "wall"), kRoomArea - (each.hidesFloor ? kSquare : 0), 1e-6);
        EXPECT_EQ(!level.portals.empty(), each.structural);
        EXPECT_EQ(level.entities.size(), 2U);
    }
}

TEST_F(BrushKinds, TheQuake2ContentFlagMakesDetail) {
    Brush crate = boxBrush(maker.world, kCrate, "crate");
    crate.faces[2].surface = SurfaceFlags{.contents = 0x8000000};
    maker.level.add(crate);
    const CompiledLevel level = maker.compile();
    EXPECT_EQ(level.leafAt(kCrate.centre()).contents, Contents::Solid);
    EXPECT_TRUE(level.portals.empty());
}

TEST_F(BrushKinds, MirrorInsideDoublesAnIllusion) {
    EXPECT_NEAR(areaWithTexture(withCrate("func_detail_illusionary", "leaf", {{"_mirrorinside", "1"}}), "leaf"),
                10 * kSquare, 1e-6);
}

TEST_F(BrushKinds, TheLaterOfTwoCoplanarFacesShows) {
    maker.box(kCrate, "first");
    maker.box({{100, 100, 32}, {164, 164, 64}}, "second");
    const CompiledLevel level = maker.compile();
    EXPECT_NEAR(areaWithTexture(level, "first"), 2 * kSquare, 1e-6);
    EXPECT_NEAR(areaWithTexture(level, "second"), 3 * kSquare, 1e-6);
}

TEST_F(BrushKinds, AnOriginBrushMovesAModelButNotItsTexture) {
    const EntityId door = maker.entity("func_door");
    maker.box(kCrate, "crate", door);
    maker.box({{96, 96, 28}, {104, 104, 36}}, "origin", door);
    const CompiledLevel level = maker.compile();
    ASSERT_EQ(level.models.size(), 2U);
    EXPECT_EQ(level.entities.back().second.get("model"), "*1");
    EXPECT_EQ(level.entities.back().second.get("origin"), "100 100 32");
    EXPECT_EQ(level.models[1].bounds, (Box{{0, 0, -32}, {64, 64, 32}}));
    EXPECT_EQ(level.collisionBrushes.back().bounds, kCrate);
    EXPECT_NEAR(areaWithTexture(level, "crate", 1), 6 * kSquare, 1e-6);
    for (const CompiledFace& face : level.models[1].faces.of(level.faces)) {
        if (level.planeOf(face).normal.z == 1) {
            EXPECT_EQ(level.surfaces[face.surface].mapping.texel({0, 0, 32}), Vec2(100, -100));
        }
    }
    EXPECT_EQ(level.leafAt(kCrate.centre()).contents, Contents::Empty);
}

TEST_F(BrushKinds, AnOmittedLayerTakesItsGroupsAndEntitiesWithIt) {
    maker.entity("func_group", {{"_tb_type", "_tb_layer"}, {"_tb_id", "7"}, {"_tb_layer_omit_from_export", "1"}});
    maker.box(kCrate, "crate",
              maker.entity("func_group", {{"_tb_type", "_tb_group"}, {"_tb_id", "8"}, {"_tb_layer", "7"}}));
    maker.point("light", {9000, 0, 0}, {{"_tb_group", "8"}});
    const CompiledLevel level = maker.compile();
    EXPECT_EQ(level.verdict, Verdict::Sealed);
    EXPECT_EQ(areaWithTexture(level, "crate"), 0);
    EXPECT_EQ(level.entities.size(), 2U);
}

TEST_F(BrushKinds, SubtractingSparesLiquidsClipAndBrushEntities) {
    maker.box(kCrate, "*water");
    maker.box(kCrate, "clip");
    maker.box(kCrate, "detail", maker.entity("func_detail"));
    maker.box(kCrate, "door", maker.entity("func_door"));
    maker.subtract({{90, 90, 0}, {170, 170, 70}});
    const CompiledLevel level = maker.compile();
    EXPECT_EQ(level.leafAt(kCrate.centre()).contents, Contents::Water);
    EXPECT_TRUE(level.hullIsSolidAt(1, kCrate.centre()));
    EXPECT_EQ(areaWithTexture(level, "detail"), 0);
    EXPECT_NEAR(areaWithTexture(level, "door", 1), 6 * kSquare, 1e-6);
}

TEST_F(BrushKinds, AZonePortalInABrushEntityGetsAWarning) {
    const CompiledLevel level = withCrate("func_wall", "zoneportal");
    ASSERT_EQ(level.diagnostics.size(), 1U);
    EXPECT_NE(level.diagnostics[0].brush, 0U);
}

TEST_F(BrushKinds, ABadOperationIsAnErrorThatNamesItsEntity) {
    const CompiledLevel level = withCrate("csg_brush", "crate", {{"operation", "minus"}, {"order", "1.5"}});
    ASSERT_EQ(level.diagnostics.size(), 2U);
    EXPECT_TRUE(hasErrors(level.diagnostics));
    EXPECT_NE(level.diagnostics[0].entity, 0U);
}

TEST(Faces, AreMergedAcrossBrushesAndCutToFitLightmaps) {
    LevelMaker tiles;
    for (int i = 0; i < 16; ++i) {
        const Vec3 corner(i % 4 * 32, i / 4 * 32, 0); // NOLINT(bugprone-integer-division)
        tiles.box({corner, corner + 32.0});
    }
    EXPECT_EQ(tiles.compile().faces.size(), 6U);

    LevelMaker slab;
    slab.box({{-7, 3, 0}, {2000, 1500, 300}});
    const CompiledLevel level = slab.compile();
    EXPECT_EQ(openEdges(level), 0U);
    for (const CompiledFace& face : level.faces) {
        Box texels;
        for (const std::uint32_t corner : face.corners.of(level.faceVertices)) {
            texels.add(Vec3(level.surfaces[face.surface].mapping.texel(level.vertices[corner]), 0));
        }
        const Vec3 cells = glm::ceil(texels.max / 16.0) - glm::floor(texels.min / 16.0);
        EXPECT_LE(std::max(cells.x, cells.y), 16);
    }
}

TEST(Faces, WithVeryManyJunctionsAreSplitForEngines) {
    LevelMaker maker;
    maker.box({{0, 0, 0}, {200, 64, 16}});
    for (int i = 0; i < 200; ++i) {
        maker.box({{i, 64, 0}, {i + 1, 80, 16}}, "stripe" + std::to_string(i % 2));
    }
    const CompiledLevel level = maker.compile();
    EXPECT_EQ(openEdges(level), 0U);
    for (const CompiledFace& face : level.faces) {
        EXPECT_LE(face.corners.count, 64U);
    }
}

} // namespace
} // namespace trichord::test
