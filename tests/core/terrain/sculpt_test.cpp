#include "core/document/document.h"
#include "core/terrain/sculpt.h"
#include "tests/core/terrain/terrain_support.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

Landscape stroked(const Landscape& landscape, const SculptBrush& brush, const std::vector<Vec2>& places) {
    SculptStroke stroke(landscape, brush);
    for (const Vec2& place : places) {
        stroke.moveTo(place);
    }
    return stroke.result();
}

TEST(Sculpt, EachOfDarkMesasFunctionsChangesTheOnePointClicked) {
    const Landscape bowl = shapedLandscape({}, [](int x, int y) { return x * x + y * y; });
    const auto after = [&](SculptOperation operation) {
        const Landscape result = stroked(bowl, {.operation = operation, .contour = 1234}, {{31.6, 10.4}});
        std::vector<float> others = allHeights(result);
        others[result.points().indexOf(32, 10)] = 1124;
        EXPECT_EQ(others, allHeights(bowl));
        EXPECT_EQ(result.tile(0, 0).at(32, 10), result.tile(1, 0).at(0, 10));
        return result.height(32, 10);
    };
    EXPECT_EQ(after(SculptOperation::Raise), 1224);
    EXPECT_EQ(after(SculptOperation::Lower), 1024);
    EXPECT_EQ(after(SculptOperation::Highest), 8000);
    EXPECT_EQ(after(SculptOperation::Contour), 1234);
    EXPECT_NEAR(after(SculptOperation::Smooth), 1124 + 4.0 / 3, 0.01);
}

TEST(Sculpt, RandomHeightsFillTheRangeEvenlyAndFollowTheSeed) {
    SculptBrush brush{.operation = SculptOperation::Random, .radius = 1e6, .falloff = 0};
    const Landscape first = stroked(Landscape(), brush, {{20, 20}});
    const std::vector<float> heights = allHeights(first);
    for (const float share : {0.25F, 0.5F, 0.75F}) {
        const auto below = std::ranges::count_if(heights, [&](float height) { return height < 8000 * share; });
        EXPECT_NEAR(static_cast<double>(below) / (41 * 41), share, 0.04);
    }
    EXPECT_EQ(stroked(Landscape(), brush, {{0, 0}}), first);
    brush.seed = 1;
    EXPECT_NE(stroked(Landscape(), brush, {{20, 20}}), first);
}

TEST(Sculpt, HeightsStayBetweenZeroAndTheCeiling) {
    EXPECT_EQ(stroked(Landscape(), {.operation = SculptOperation::Lower}, {{3, 3}}), Landscape());
    EXPECT_EQ(stroked(Landscape(), {.step = 9000}, {{0, 40}}).tile(0, 1).highest, 8000);
    EXPECT_EQ(stroked(Landscape(), {.radius = 900}, {{-1e12, 5}, {-9, 1e12}}), Landscape());
}

TEST(Sculpt, TheBrushFadesOverItsOuterPart) {
    const Landscape hill = stroked(Landscape(), {.radius = 4000, .falloff = 0.5}, {{20, 20}});
    for (const auto& [steps, height] : {std::pair(0, 100.0), {4, 100}, {5, 84.375}, {6, 50}, {7, 15.625}, {8, 0}}) {
        EXPECT_NEAR(hill.height(20 + steps, 20), height, 0.01);
        EXPECT_NEAR(hill.height(20, 20 - steps), height, 0.01);
    }
}

TEST(Sculpt, ADragIsTheSameHoweverManyMovesItTakesAndLeavesNoGaps) {
    std::vector<Vec2> slow;
    for (int x = 8; x <= 140; ++x) {
        slow.emplace_back(x / 4.0, 20);
    }
    slow.emplace_back(10, 20);
    EXPECT_EQ(stroked(Landscape(), {.radius = 1700}, slow),
              stroked(Landscape(), {.radius = 1700}, {{2, 20}, {35, 20}}));
    const Landscape line = stroked(Landscape(), {}, {{0, 3}, {40, 26}});
    for (int column = 0; column <= 40; ++column) {
        EXPECT_EQ(std::ranges::max(line.heights({column, 0, column, 40})), 100) << column;
    }
}

TEST(Sculpt, AStrokeSharesEveryTileThatItDoesNotTouchAndUndoes) {
    Project project;
    addLandscape(project.level, "big.dmf", generateLandscape({257, 257, 80, 8000}, {}));
    const auto before = findLandscape(project.level, "big.dmf");
    Document document(project);
    ChangeSet heard;
    document.setListener([&](const ChangeSet& changes) { heard = changes; });
    const auto sculpt = [&](const SculptBrush& brush) {
        must(document.edit("Sculpt", [&](Project& draft) -> Result<> {
            setLandscape(draft.level, "big.dmf", stroked(*before, brush, {{128, 140}}));
            return {};
        }));
    };
    sculpt({.step = 0});
    EXPECT_FALSE(document.canUndo());
    sculpt({.radius = 300});
    EXPECT_EQ(heard.landscapes, std::vector<std::string>{"big.dmf"});
    EXPECT_FALSE(heard.touchesLevel());
    EXPECT_TRUE(document.dirty());
    std::vector<std::pair<int, int>> changed;
    Landscape::forEachChangedTile(*before, *findLandscape(document.project().level, "big.dmf"),
                                  [&](int column, int row) { changed.emplace_back(column, row); });
    EXPECT_EQ(changed, (std::vector<std::pair<int, int>>{{3, 4}, {4, 4}}));
    document.undo();
    EXPECT_EQ(findLandscape(document.project().level, "big.dmf"), before);
    EXPECT_FALSE(document.dirty());
}

TEST(Sculpt, PaintedTreesFillTheBrushOnceAndClearAgain) {
    SculptBrush brush{.operation = SculptOperation::PlantTrees, .radius = 3000, .falloff = 0, .treeSpacing = 200};
    const Landscape wood = stroked(Landscape(), brush, {{31, 31}});
    EXPECT_NEAR(static_cast<double>(wood.treeCount()), 3.14159 * 15 * 15, 25);
    for (const LandscapeTree& tree : wood.trees()) {
        EXPECT_LE(glm::distance(Vec2(tree.column, tree.row), Vec2(31)), 6);
    }
    EXPECT_EQ(stroked(wood, brush, {{31, 31}}), wood);
    brush.operation = SculptOperation::ClearTrees;
    EXPECT_EQ(stroked(wood, brush, {{31, 31}}), Landscape());
}

double roughness(const Landscape& landscape) {
    double sum = 0;
    for (int row = 10; row < 30; ++row) {
        for (int column = 10; column < 30; ++column) {
            sum += std::abs(landscape.height(column + 1, row) - landscape.height(column, row));
        }
    }
    return sum;
}

TEST(Generate, LandformsFollowTheirSeedReachTheirPeakAndMeetTheGround) {
    for (const Landform landform : {Landform::Hills, Landform::Mesa}) {
        for (const LandscapeShape& shape : {LandscapeShape(), LandscapeShape{130, 67, 50, 900}, LandscapeShape{3, 3}}) {
            const Landscape made = generateLandscape(shape, {landform, 5, 3, 0.75});
            EXPECT_EQ(made, generateLandscape(shape, {landform, 5, 3, 0.75}));
            EXPECT_TRUE(shape.rows == 3 || made != generateLandscape(shape, {landform, 6, 3, 0.75}));
            EXPECT_EQ(std::ranges::max(allHeights(made)), shape.ceiling * 0.75);
            const int x = shape.columns - 1;
            const int y = shape.rows - 1;
            for (const GridRect& rim : {GridRect{0, 0, x, 0}, {0, y, x, y}, {0, 0, 0, y}, {x, 0, x, y}}) {
                EXPECT_EQ(std::ranges::max(made.heights(rim)), 0);
            }
        }
    }
    EXPECT_LT(2 * roughness(generateLandscape({}, {Landform::Hills, 1, 3})),
              roughness(generateLandscape({}, {Landform::Hills, 1, 0})));
}

TEST(Generate, AMesaHasAFlatTopInTheMiddleAndTreesKeepOffItsCliffs) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Landscape mesa = generateLandscape({}, {.seed = seed, .peak = 1});
        const std::vector<float> middle = mesa.heights({15, 15, 25, 25});
        EXPECT_GT(std::ranges::count_if(middle, [](float height) { return height > 7400; }), 90);
        scatterTrees(mesa, {.seed = seed, .count = 300});
        ASSERT_EQ(mesa.treeCount(), 300);
        Level level;
        addLandscape(level, "mesa.dmf", mesa);
        const auto terrain = terrainOf(level, 1);
        const auto onCliff = [&](const LandscapeTree& tree) {
            return terrain->normalAt(terrain->patches()[0].footOf(tree)).z < 0.7;
        };
        EXPECT_LE(std::ranges::count_if(mesa.trees(), onCliff), 2);
    }
}

TEST(Generate, ARingOfMountainsLeavesTheAirfieldFlat) {
    Level level;
    int named = 0;
    addMountainRing(level, {.count = 6, .centre = {100, 0, -16}}, 2, [&] { return std::to_string(++named) + ".dmf"; });
    const auto terrain = terrainOf(level, 2);
    ASSERT_EQ(terrain->patches().size(), 6);
    EXPECT_EQ(terrain->groundHeight(), -16);
    for (const TerrainPatch& patch : terrain->patches()) {
        const Vec3 nearest = glm::clamp(Vec3(100, 0, -16), patch.bounds().min, patch.bounds().max);
        EXPECT_GE(glm::distance(nearest, Vec3(100, 0, -16)), 16000);
        EXPECT_GT(terrain->heightAt(patch.placement.origin), 2000);
    }
}

} // namespace
} // namespace trichord::test
