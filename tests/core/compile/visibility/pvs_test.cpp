#include "core/compile/vis/visibility.h"
#include "tests/core/compile/visibility/tunnels.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

struct Traced {
    explicit Traced(const LevelMaker& maker, VisQuality quality = VisQuality::Full)
        : level(maker.compile()), visibility(computeVisibility(level, {quality}).value()) {}

    [[nodiscard]] bool sees(const Vec3& from, const Vec3& to) const {
        return visibility.sees(level.leafAt(from).cluster, level.leafAt(to).cluster);
    }
    [[nodiscard]] AmbientLevels soundAt(const Vec3& point) const {
        return visibility.ambience.at(level.leafAt(point).cluster);
    }

    CompiledLevel level;
    Visibility visibility;
};

TEST(Pvs, NothingIsSeenRoundAUBend) {
    for (const VisQuality quality : {VisQuality::Fast, VisQuality::Full}) {
        const Traced bend(uBend(), quality);
        EXPECT_TRUE(bend.sees(kFirstHall, {1180, 224, 64}));
        EXPECT_TRUE(bend.sees(kSecondHall, {1180, 352, 64}));
        EXPECT_FALSE(bend.sees(kFirstHall, kSecondHall));
        EXPECT_FALSE(bend.sees(kSecondHall, kFirstHall));
    }
}

TEST(Pvs, ThreeWindowsShowTheLastRoomOnlyIfALinePassesThemAll) {
    // A line through the outer windows is below y = 64 in between.
    for (const auto& [middle, visible] : {std::pair{32.0, true}, {63.0, true}, {64.0, false}, {160.0, false}}) {
        const LevelMaker maker = roomsWithWindows({32, middle, 32});
        EXPECT_EQ(Traced(maker).sees(middleOfRoom(0), middleOfRoom(3)), visible) << middle;
        EXPECT_TRUE(Traced(maker, VisQuality::Fast).sees(middleOfRoom(0), middleOfRoom(3)));
    }
}

TEST(Pvs, SightPassesThroughLiquidsAndFences) {
    for (const char* texture : {"*water1", "*lava1", "{grate"}) {
        LevelMaker maker = roomsWithWindows({112});
        maker.box({{256, 112, 112}, {288, 144, 144}}, texture, maker.entity("csg_brush", {{"order", "1"}}));
        EXPECT_TRUE(Traced(maker).sees(middleOfRoom(0), middleOfRoom(1))) << texture;
    }
}

TEST(Pvs, SightPassesThroughAClusterThinnerThanTheMargin) {
    for (const double x : {256.0, 272.0}) {
        LevelMaker maker = roomsWithWindows({112, 112});
        maker.box({{x, 0, 0}, {x + 0.01, 256, 256}}, "hint");
        maker.box({{400, 0, 0}, {400.01, 256, 256}}, "hint");
        EXPECT_TRUE(Traced(maker).sees(middleOfRoom(0), middleOfRoom(2))) << x;
    }
}

TEST(Pvs, ALeakingLevelHasNoneAndDrawsEverything) {
    LevelMaker maker;
    maker.box({{0, 0, 0}, {64, 64, 64}});
    maker.point("info_player_start", {32, 32, 128});
    const Traced leak(maker);
    ASSERT_EQ(leak.level.verdict, Verdict::Leak);
    EXPECT_TRUE(leak.visibility.empty());
    EXPECT_EQ(facesDrawnFrom(leak.level, leak.visibility, {32, 32, 128}).size(), 6U);
}

TEST(Pvs, TheFacesDrawnAreThoseOfTheHallAndNotOfItsNeighbour) {
    const Traced bend(uBend());
    const auto drawn = facesDrawnFrom(bend.level, bend.visibility, kFirstHall);
    for (std::uint32_t face = 0; face < bend.level.faces.size(); ++face) {
        const Vec3& corner = bend.level.vertices[bend.level.faceVertices[bend.level.faces[face].corners.first]];
        if (corner.x < 512) {
            EXPECT_EQ(std::ranges::binary_search(drawn, face), corner.y < 288);
        }
    }
    EXPECT_EQ(facesDrawnFrom(bend.level, bend.visibility, {64, 288, 64}).size(), bend.level.faces.size());
}

TEST(Ambience, ASoundIsHeardWhereItsTextureIsSeen) {
    const std::vector<std::pair<std::string, AmbientLevels>> cases{
        {"*WATER0", {255, 0, 0, 0}},  {"*04water1", {255, 0, 0, 0}}, {"sky4", {0, 255, 0, 0}},
        {"*slime", {255, 0, 255, 0}}, {"*lava1", {0, 0, 0, 255}},    {"*teleport", {}},
    };
    for (const auto& [texture, expected] : cases) {
        for (const char* silenced : {"0", "1"}) {
            LevelMaker maker = uBend();
            maker.box({{0, 0, 0}, {256, 256, 16}}, texture,
                      maker.entity("csg_brush", {{"order", "1"}, {"_noambient", silenced}}));
            const Traced bend(maker);
            EXPECT_EQ(bend.soundAt({900, 128, 64}), *silenced == '1' ? AmbientLevels() : expected) << texture;
            EXPECT_EQ(bend.soundAt(kSecondHall), AmbientLevels());
        }
    }
}

TEST(Pvs, CancellingGivesNothingAndStopsTheReports) {
    const CompiledLevel level = roomsWithWindows(std::vector(40, 112.0)).compile();
    int reports = 0;
    Progress progress([&](std::string_view, double) {
        ++reports;
        progress.cancel();
    });
    EXPECT_FALSE(computeVisibility(level, {}, progress));
    EXPECT_EQ(reports, 1);
}

} // namespace
} // namespace trichord::test
