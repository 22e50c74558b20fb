#include "core/sim/random.h"
#include "core/sim/walk/walker.h"
#include "importers/map/map_reader.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"

namespace trichord::test {
namespace {

constexpr double kStanding = 24;
const WalkInput kWalkEast{{1, 0, 0}};

/// A long hall whose floor rises by `ledge` at x = 0.
LevelMaker walkingHall(double ledge) {
    LevelMaker maker;
    maker.room({{-1024, -128, 0}, {512, 128, 256}});
    maker.box({{0, -128, -8}, {512, 128, ledge}});
    maker.point("info_player_start", {-900, 0, kStanding});
    return maker;
}

Walker walkerIn(const LevelMaker& maker, const Vec3& origin = {-200, 0, kStanding}) {
    Walker walker = Walker::place(std::make_shared<CompiledLevel>(maker.compile()), origin).value();
    walker.advance({}, 0.5);
    return walker;
}

TEST(Walker, RunsAt320AndStopsAHalfWidthFromAWall) {
    Walker walker = walkerIn(walkingHall(0), {-900, 0, 60});
    EXPECT_NEAR(walker.origin().z, kStanding, 0.1);
    walker.advance(kWalkEast, 1);
    EXPECT_NEAR(walker.velocity().x, 320, 1);
    for (int second = 0; second < 5; ++second) {
        walker.advance({{0.8, 0.6, 0}}, 1);
    }
    EXPECT_NEAR(glm::distance(walker.origin(), Vec3(512 - 16, 128 - 16, kStanding)), 0, 0.1);
}

TEST(Walker, ClimbsStepsOf18AndJumpsOnto43) {
    for (const auto& [ledge, jump, climbs] :
         {std::tuple(18, false, true), {19, false, false}, {43, true, true}, {47, true, false}}) {
        Walker walker = walkerIn(walkingHall(ledge));
        walker.advance(kWalkEast, 1);
        walker.advance({kWalkEast.wish, jump}, 0.01);
        walker.advance(kWalkEast, 1);
        EXPECT_NEAR(walker.origin().z, kStanding + (climbs ? ledge : 0), 0.1) << ledge;
    }
}

TEST(Walker, IsStoppedByClipAndWallsButNotByDoors) {
    for (const std::string classname : {"func_group", "func_wall", "func_door", "trigger_once"}) {
        LevelMaker maker = walkingHall(0);
        maker.box({{-64, -128, 0}, {-48, 128, 256}}, classname == "func_group" ? "clip" : "wall",
                  maker.entity(classname));
        Walker walker = walkerIn(maker);
        walker.advance(kWalkEast, 1);
        EXPECT_EQ(walker.origin().x > 0, classname == "func_door" || classname == "trigger_once") << classname;
    }
}

TEST(Walker, SwimsOutOfAPool) {
    LevelMaker maker = walkingHall(128);
    maker.box({{-1024, -128, 0}, {0, 128, 120}}, "*water");
    Walker walker = walkerIn(maker);
    EXPECT_TRUE(walker.swimming());
    walker.advance({kWalkEast.wish, true}, 1);
    walker.advance({kWalkEast.wish, true}, 1);
    walker.advance({}, 1);
    EXPECT_NEAR(walker.origin().z, 128 + kStanding, 0.1);
}

TEST(Walker, NeverEntersAWallOfARealLevel) {
    REQUIRE_SHARED_FILES();
    Diagnostics diagnostics;
    const auto level = std::make_shared<CompiledLevel>(
        compileLevel(readMap(sharedDir() / "data/maps/librequake/lq1/maps/src/e0/lq_e0m1.map", diagnostics).value())
            .value());
    const auto start = std::ranges::find(level->entities, "info_player_start",
                                         [](const auto& each) { return each.second.classname(); });
    Walker walker = Walker::place(level, start->second.vector("origin").value()).value();
    Random random{7};
    double travelled = 0;
    for (int leg = 0; leg < 1000; ++leg) {
        const auto any = [&] { return static_cast<double>(random.next() % 201) / 100 - 1; };
        const Vec3 before = walker.origin();
        walker.advance({{any(), any(), 0}, leg % 4 == 0}, 0.6);
        ASSERT_FALSE(level->hullIsSolidAt(1, walker.origin())) << leg;
        travelled += glm::distance(before, walker.origin());
    }
    EXPECT_GT(travelled, 30'000);
}

} // namespace
} // namespace trichord::test
