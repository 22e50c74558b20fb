#include "importers/bsp/compiled_files.h"
#include "importers/map/map_reader.h"
#include "importers/map/map_writer.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"

#include <fstream>

namespace trichord::test {
namespace {

const Box kRoom{{0, 0, 0}, {256, 256, 128}};

/// A room whose upper X wall is two brushes with a vertical slot between them.
LevelMaker roomWithSlot(double width) {
    LevelMaker maker;
    maker.level.brushes.erase(maker.room(kRoom)[1]);
    maker.box({{256, -16, -16}, {272, 100, 144}});
    maker.box({{256, 100 + width, -16}, {272, 272, 144}});
    maker.point("info_player_start", {64, 64, 32});
    return maker;
}

TEST(Sealing, ASealedRoomKeepsOnlyItsInnerFacesAndFillsTheVoid) {
    const CompiledLevel level = roomWithSlot(0).compile();
    EXPECT_EQ(level.verdict, Verdict::Sealed);
    EXPECT_TRUE(level.diagnostics.empty());
    EXPECT_DOUBLE_EQ(areaWithTexture(level, "wall"), 2 * 256 * 256 + 4 * 256 * 128);
    EXPECT_EQ(level.leafAt({900, 0, 0}).contents, Contents::Solid);
    EXPECT_TRUE(level.hullIsSolidAt(1, {900, 0, 0}));
    EXPECT_EQ(openEdges(level), 0U);
}

TEST(Sealing, ALeakNamesItsEntityAndItsTrailRunsThroughTheGap) {
    const LevelMaker maker = roomWithSlot(1);
    const CompiledLevel level = maker.compile();
    ASSERT_EQ(level.verdict, Verdict::Leak);
    ASSERT_EQ(level.diagnostics.size(), 1U);
    EXPECT_EQ(level.diagnostics[0].entity, level.leakEntity.value);
    EXPECT_EQ(maker.level.entities.find(level.leakEntity)->classname(), "info_player_start");
    EXPECT_EQ(level.leakTrail.front(), Vec3(64, 64, 32));
    EXPECT_FALSE(kRoom.grown(16).contains(level.leakTrail.back()));
    for (std::size_t leg = 1; leg < level.leakTrail.size(); ++leg) {
        for (int step = 0; step < 200; ++step) {
            const Vec3 point = glm::mix(level.leakTrail[leg - 1], level.leakTrail[leg], step / 200.0);
            ASSERT_EQ(level.leafAt(point).contents, Contents::Empty) << formatVector(point);
        }
    }
}

TEST(Sealing, HairlineGapsSealAndLeaveNothingSolidInTheRoom) {
    for (const double width : {1e-7, 1e-4, 0.003, 0.05, 0.2}) {
        SCOPED_TRACE(width);
        const CompiledLevel level = roomWithSlot(width).compile();
        EXPECT_EQ(level.verdict, Verdict::Sealed);
        EXPECT_EQ(level.diagnostics.size(), width > 0.002 ? 1U : 0U);
        EXPECT_EQ(level.leafAt({200, 100 + width / 2, 64}).contents, Contents::Empty);
        EXPECT_FALSE(level.hullIsSolidAt(1, {200, 100 + width / 2, 64}));
        EXPECT_EQ(level.leafAt({400, 30, 64}).contents, Contents::Solid);
    }
}

TEST(Sealing, OnlyPointEntitiesClearOfWallsCanLeak) {
    LevelMaker maker = roomWithSlot(0);
    maker.point("light", {-16, 64, 64});
    maker.point("light", {-500, 64, 64}, {{"_nofill", "1"}});
    maker.box({Vec3(500), Vec3(600)}, "wall", maker.entity("func_door", {{"origin", "550 550 550"}}));
    EXPECT_EQ(maker.compile().verdict, Verdict::Sealed);
    maker.point("light", {-5000, 64, 64});
    EXPECT_EQ(maker.compile().verdict, Verdict::Leak);
}

TEST(Sealing, SkyAndGratesSealButDetailLiquidAndClipDoNot) {
    const auto verdictWithLid = [](const char* classname, const char* texture) {
        LevelMaker maker = roomWithSlot(32);
        maker.box({{256, 100, 0}, {272, 132, 128}}, texture, maker.entity(classname));
        return maker.compile().verdict;
    };
    EXPECT_EQ(verdictWithLid("func_group", "skip"), Verdict::Sealed);
    EXPECT_EQ(verdictWithLid("func_group", "{bars"), Verdict::Sealed);
    EXPECT_EQ(verdictWithLid("func_detail_wall", "sky1"), Verdict::Sealed);
    EXPECT_EQ(verdictWithLid("func_detail", "wall"), Verdict::Leak);
    EXPECT_EQ(verdictWithLid("func_wall", "wall"), Verdict::Leak);
    EXPECT_EQ(verdictWithLid("func_group", "*water"), Verdict::Leak);
    EXPECT_EQ(verdictWithLid("func_group", "clip"), Verdict::Leak);
}

TEST(Sealing, WithNoEntityNothingIsFilled) {
    LevelMaker maker;
    EXPECT_EQ(maker.compile().verdict, Verdict::NoBrushes);
    maker.room(kRoom);
    const CompiledLevel level = maker.compile();
    EXPECT_EQ(level.verdict, Verdict::NoEntities);
    EXPECT_EQ(level.diagnostics.at(0).severity, Severity::Warning);
    EXPECT_EQ(level.leafAt({900, 0, 0}).contents, Contents::Empty);
}

TEST(Sealing, ASolidBackgroundCannotLeak) {
    LevelMaker maker{{"_background", "solid"}};
    maker.subtract(kRoom);
    maker.point("info_player_start", {64, 64, 32});
    maker.point("light", {9000, 0, 0});
    const CompiledLevel level = maker.compile();
    EXPECT_EQ(level.verdict, Verdict::Sealed);
    EXPECT_EQ(level.leafAt({9000, 0, 0}).contents, Contents::Solid);
}

TEST(Sealing, ADegenerateBrushIsNamedByLineAndSkipped) {
    LevelMaker maker = roomWithSlot(0);
    Brush open = boxBrush(maker.world, {Vec3(8), Vec3(24)}, "broken");
    open.faces.pop_back();
    maker.level.add(open);
    maker.box({Vec3(8), Vec3(8, 24, 24)}, "broken");
    const std::string text = formatMap(maker.level).value();
    Diagnostics diagnostics;
    const CompiledLevel level = compileLevel(parseMap(text, "bad.map", diagnostics).value()).value();

    EXPECT_EQ(level.verdict, Verdict::Sealed);
    EXPECT_EQ(areaWithTexture(level, "broken"), 0);
    ASSERT_EQ(level.diagnostics.size(), 2U);
    const auto lineBeforeFirstFace = std::ranges::count(text.substr(0, text.find("broken")), '\n');
    EXPECT_EQ(level.diagnostics[0].place, (Place{"bad.map", static_cast<int>(lineBeforeFirstFace)}));
    EXPECT_NE(level.diagnostics[0].message.find("open on one side"), std::string::npos);
    EXPECT_NE(level.diagnostics[1].message.find("no volume"), std::string::npos);
}

TEST(Sealing, OutdatedCompanionFilesGo) {
    const TempDir folder;
    Diagnostics diagnostics;
    ASSERT_TRUE(writeCompiledFiles(folder.path() / "a.bsp", roomWithSlot(8).compile(), {}, {}, diagnostics));
    Vec3 first{0};
    std::ifstream(folder.path() / "a.pts") >> first.x >> first.y >> first.z;
    EXPECT_EQ(first, Vec3(64, 64, 32));
    ASSERT_TRUE(writeCompiledFiles(folder.path() / "a.bsp", roomWithSlot(0).compile(), {}, {}, diagnostics));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "a.pts"));
    EXPECT_TRUE(std::filesystem::exists(folder.path() / "a.prt"));
}

TEST(Cancelling, AtAnyStageGivesNoResult) {
    const LevelMaker maker = roomWithSlot(0);
    int reports = 0;
    ASSERT_TRUE(compileLevel(maker.level, {}, Progress([&](std::string_view, double) { ++reports; })));
    ASSERT_GT(reports, 2);
    for (int cancelAt = 0; cancelAt < reports - 1; ++cancelAt) {
        int seen = 0;
        Progress progress([&](std::string_view, double) {
            if (seen++ == cancelAt) {
                progress.cancel();
            }
        });
        EXPECT_FALSE(compileLevel(maker.level, {}, progress));
        EXPECT_EQ(seen, cancelAt + 1);
    }
}

} // namespace
} // namespace trichord::test
