#include "core/compile/tree_walls.h"
#include "core/geometry/polygon.h"
#include "importers/map/map_reader.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"

namespace trichord::test {
namespace {

double totalArea(const std::vector<TreeWall>& walls) {
    double area = 0;
    for (const TreeWall& wall : walls) {
        area += areaOf(wall.corners);
    }
    return area;
}

double surfaceOf(const Vec3& size) {
    return 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
}

TEST(TreeWalls, ARoomShrinksAndABlockGrowsByTheMoversBox) {
    const Vec3 room(512, 640, 384);
    const Vec3 block(64, 32, 16);
    LevelMaker maker;
    maker.room({Vec3(0), room});
    maker.box({Vec3(160), 160.0 + block});
    maker.point("info_player_start", {64, 64, 64});
    const CompiledLevel level = maker.compile();
    EXPECT_NEAR(totalArea(leafWalls(level)), surfaceOf(room) + surfaceOf(block), 1e-3);
    for (const auto& [hull, mover] : {std::pair(1, Vec3(32, 32, 56)), std::pair(2, Vec3(64, 64, 88))}) {
        EXPECT_NEAR(totalArea(hullWalls(level, level.models[0], hull)),
                    surfaceOf(room - mover) + surfaceOf(block + mover), 1e-3);
    }
}

TEST(TreeWalls, AClipBrushInAnEntityWithAnOriginIsInPlace) {
    LevelMaker maker;
    maker.room({Vec3(0), Vec3(2048)});
    const EntityId door = maker.entity("func_door");
    maker.box({Vec3(100), Vec3(116)}, "origin", door);
    maker.box({Vec3(100), Vec3(132)}, "wall", door);
    maker.box({Vec3(1000), Vec3(1032)}, "clip", door);
    const CompiledLevel level = maker.compile();
    Box bounds;
    for (const TreeWall& wall : hullWalls(level, level.models[1], 1)) {
        bounds.add(boundsOf(wall.corners));
    }
    EXPECT_EQ(bounds, (Box{{84, 84, 68}, {1048, 1048, 1056}}));
}

TEST(TreeWalls, EachWallOfTheMinePartsOpenFromClosed) {
    constexpr double kStep = 1e-4;
    Diagnostics diagnostics;
    const CompiledLevel level =
        compileLevel(readMap(sourceDir() / "samples/mine/levels/mine.map", diagnostics).value()).value();
    const auto check = [&](const std::vector<TreeWall>& walls, const auto& isClosed) {
        // Walls that enclose a space face every way equally.
        Vec3 flux(0);
        for (const TreeWall& wall : walls) {
            flux += wall.normal * areaOf(wall.corners);
            if (widthOf(wall.corners) > 1) {
                ASSERT_FALSE(isClosed(centreOf(wall.corners) + wall.normal * kStep));
                ASSERT_TRUE(isClosed(centreOf(wall.corners) - wall.normal * kStep));
            }
        }
        EXPECT_GT(walls.size(), 1000U);
        EXPECT_LT(glm::length(flux), 1e-4 * totalArea(walls));
    };
    check(leafWalls(level), [&](const Vec3& point) { return level.leafAt(point).contents >= Contents::Detail; });
    for (const int hull : {1, 2}) {
        check(hullWalls(level, level.models[0], hull),
              [&](const Vec3& point) { return level.hullIsSolidAt(hull, point); });
    }
}

} // namespace
} // namespace trichord::test
