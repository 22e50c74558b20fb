#include "core/base/parallel.h"
#include "core/sim/navigation/paths.h"
#include "tests/core/sim/robot_support.h"

namespace trichord::test {
namespace {

constexpr std::size_t kNoSearchLimit = 100000;

NavGraph graphOf(const std::shared_ptr<const CollisionLevel>& level, double radius) {
    return NavGraph({*level, radius, {}});
}

/// Walks the path in short steps, measuring each point's distance from the boxes.
void expectClearOf(const std::vector<Box>& solids, const NavPath& path, double radius) {
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        for (int step = 0; step <= 50; ++step) {
            const Vec3 point = glm::mix(path.points[leg - 1], path.points[leg], step / 50.0);
            for (const Box& box : solids) {
                ASSERT_GE(glm::distance(point, glm::clamp(point, box.min, box.max)), radius);
            }
        }
    }
}

TEST(Navigation, FindsEveryHoleThatTheBodyFitsAndNoOther) {
    Random random{5};
    for (int trial = 0; trial < 40; ++trial) {
        const double width = std::round(random.uniform(40, 110));
        const double thickness = trial % 2 == 0 ? 8 : 128;
        const Box hole =
            holeOf(width, glm::round(Vec3(0, random.uniform(-190, 190), random.uniform(-70, 70))), thickness);
        const std::vector<Box> wall{{{0, -256, -128}, {thickness, hole.min.y, 128}},
                                    {{0, hole.max.y, -128}, {thickness, 256, 128}},
                                    {{0, -256, -128}, {thickness, 256, hole.min.z}},
                                    {{0, -256, hole.max.z}, {thickness, 256, 128}}};
        LevelMaker maker;
        maker.room({{-256, -256, -128}, {384, 256, 128}});
        maker.point("info_player_start", {-128, 0, 0});
        // A wall of detail has no portal to give the hole away.
        const EntityId owner = trial % 4 < 2 ? maker.entity("func_detail") : EntityId();
        for (const Box& box : wall) {
            maker.box(box, "wall", owner);
        }
        const auto level = indexed(maker.compile());
        SCOPED_TRACE(testing::Message() << "trial " << trial << ", width " << width);
        const Vec3 from{-190, 190, 60};
        const Vec3 to{320, -190, -60};
        const NavPath path = findPath(graphOf(level, width / 2 - 1), from, to, kNoSearchLimit);
        ASSERT_TRUE(path.arrives);
        EXPECT_EQ(path.points.front(), from);
        EXPECT_EQ(path.points.back(), to);
        expectClearOf(wall, path, width / 2 - 1);
        const NavPath refused = findPath(graphOf(level, width / 2 + 1), from, to, kNoSearchLimit);
        EXPECT_FALSE(refused.arrives || refused.gaveUp);
    }
}

TEST(Navigation, FollowsATightCorridorAtAnyAngle) {
    for (int degrees = 0; degrees < 90; degrees += 9) {
        // It runs along x, turns left and ends; then the whole is turned.
        CompiledLevel level;
        for (const Box& box : std::vector<Box>{{{-64, -64, -64}, {564, 600, -32}},
                                               {{-64, -64, 32}, {564, 600, 64}},
                                               {{-64, -64, -32}, {564, -32, 32}},
                                               {{-64, 32, -32}, {468, 600, 32}},
                                               {{532, -32, -32}, {564, 600, 32}},
                                               {{-64, -32, -32}, {-40, 32, 32}},
                                               {{468, 560, -32}, {532, 600, 32}}}) {
            addBox(level, box);
            turnLastBox(level, degrees);
        }
        const Vec3 end = polar(degrees, 500) + polar(degrees + 90, 500);
        EXPECT_TRUE(findPath(graphOf(indexed(level), 29), Vec3(0), end, kNoSearchLimit).arrives) << degrees;
    }
}

TEST(Navigation, GoesRoundAWallInALevelThatIsNotSealed) {
    const std::vector<Box> wall{{{0, -300, -300}, {16, 300, 300}}};
    const NavPath path = findPath(graphOf(boxes(wall), 20), {-100, 0, 0}, {100, 0, 0}, kNoSearchLimit);
    ASSERT_TRUE(path.arrives);
    expectClearOf(wall, path, 20);
    double length = 0;
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        length += glm::distance(path.points[leg - 1], path.points[leg]);
    }
    EXPECT_LT(length, 1.5 * 2 * std::hypot(100, 320));
}

TEST(Navigation, ClipBrushesShutAnOpening) {
    LevelMaker maker;
    maker.room({{-256, -128, -128}, {256, 128, 128}});
    maker.point("info_player_start", {-128, 0, 0});
    maker.box({{0, -128, -128}, {16, 128, 128}}, "clip");
    EXPECT_FALSE(findPath(graphOf(indexed(maker.compile()), 16), {-128, 0, 0}, {128, 0, 0}, kNoSearchLimit).arrives);
}

TEST(Navigation, ThePackedTreeFindsTheSameRoomsAsTheLevel) {
    LevelMaker maker = twoHalls();
    maker.subtract(holeOf(64, {0, 150, 40}));
    const auto level = indexed(maker.compile());
    ASSERT_GE(level->rooms().all.size(), 2);
    Random random{3};
    for (int trial = 0; trial < 2000; ++trial) {
        // On a grid, so that many lie on planes.
        const Vec3 point =
            16.0 * glm::round(Vec3(random.uniform(-36, 36), random.uniform(-18, 18), random.uniform(-9, 9)));
        const std::int32_t room = level->rooms().at(level->compiled(), point);
        ASSERT_EQ(level->roomAt(point), room >= 0 ? &level->rooms().all[room] : nullptr);
    }
}

TEST(Navigation, PathsDoNotDependOnEarlierQueriesOrOnThreads) {
    LevelMaker maker = twoHalls();
    maker.subtract(holeOf(64, {0, 150, 40}));
    const CompiledLevel compiled = maker.compile();
    constexpr std::size_t kQueries = 12;
    const auto ask = [](const std::shared_ptr<const CollisionLevel>& level, std::size_t query) {
        Random random{query};
        const Vec3 from{random.uniform(-480, -40), random.uniform(-200, 200), random.uniform(-90, 90)};
        return findPath(graphOf(level, 20), from, Vec3(32, 0, 0) - from, kNoSearchLimit).points;
    };
    const auto shared = indexed(compiled);
    std::vector<std::vector<Vec3>> together(kQueries);
    withThreads(4, [&] { parallelFor(kQueries, [&](std::size_t query) { together[query] = ask(shared, query); }); });
    for (std::size_t query = 0; query < kQueries; ++query) {
        EXPECT_EQ(together[query], ask(indexed(compiled), query));
    }
}

} // namespace
} // namespace trichord::test
