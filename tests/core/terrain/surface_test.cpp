#include "core/sim/random.h"
#include "tests/core/terrain/terrain_support.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

using Corners = std::array<Vec3, 3>;

/// Two rough patches that overlap, at different heights and with raised rims. One spans four tiles.
class RoughTerrain : public testing::Test {
public:
    RoughTerrain() {
        Level level;
        const auto rough = [&](int, int) { return random.uniform(0, 30); };
        addLandscape(level, "a.dmf", shapedLandscape({36, 35, 5, 40}, rough), {3, -7, -4});
        addLandscape(level, "b.dmf", shapedLandscape({4, 5, 20, 40}, rough), {170, 20, 6});
        terrain = terrainOf(level, 2);
        triangles.push_back({Vec3(-1e4, -1e4, -4), Vec3(1e4, -1e4, -4), Vec3(0, 1e4, -4)});
        for (const TerrainPatch& patch : terrain->patches()) {
            addTriangles(patch);
        }
    }

    void addTriangles(const TerrainPatch& patch) {
        const GridRect cells = patch.landscape->cells();
        const auto wall = [&](bool onRim, const Vec3& a, const Vec3& b) {
            if (onRim) {
                triangles.push_back({a, b, Vec3(a.x, a.y, -4)});
                triangles.push_back({b, Vec3(b.x, b.y, -4), Vec3(a.x, a.y, -4)});
            }
        };
        for (int row = 0; row <= cells.lastRow; ++row) {
            for (int column = 0; column <= cells.lastColumn; ++column) {
                const std::array at{patch.point(column, row), patch.point(column + 1, row),
                                    patch.point(column + 1, row + 1), patch.point(column, row + 1)};
                triangles.push_back({at[0], at[1], at[2]});
                triangles.push_back({at[0], at[2], at[3]});
                wall(row == 0, at[0], at[1]);
                wall(column == cells.lastColumn, at[1], at[2]);
                wall(row == cells.lastRow, at[2], at[3]);
                wall(column == 0, at[3], at[0]);
            }
        }
    }

    /// Möller and Trumbore's test, against every triangle.
    [[nodiscard]] std::optional<Contact> firstTriangle(const Vec3& from, const Vec3& delta) const {
        std::optional<Contact> first;
        for (const auto& [a, b, c] : triangles) {
            const Vec3 p = glm::cross(delta, c - a);
            const Vec3 q = glm::cross(from - a, b - a);
            const Vec3 tuv = Vec3(glm::dot(c - a, q), glm::dot(from - a, p), glm::dot(delta, q)) / glm::dot(b - a, p);
            if (tuv.x >= 0 && tuv.x <= (first ? first->fraction : 1) && tuv.y >= 0 && tuv.z >= 0 &&
                tuv.y + tuv.z <= 1) {
                const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
                first = {tuv.x, glm::dot(normal, delta) < 0 ? normal : -normal};
            }
        }
        return first;
    }

    Vec3 anyPointAbove(double clearance) {
        const Vec2 place{random.uniform(-220, 260), random.uniform(-220, 220)};
        return {place, terrain->heightAt(place) + clearance + random.uniform(0, 60)};
    }

    Random random{7};
    std::shared_ptr<const Terrain> terrain;
    std::vector<Corners> triangles;
};

TEST_F(RoughTerrain, HeightsAndNormalsAreThoseOfTheTriangles) {
    for (int trial = 0; trial < 100; ++trial) {
        const Vec2 place = anyPointAbove(0);
        const Contact top = firstTriangle({place, 100}, {0, 0, -200}).value();
        EXPECT_NEAR(terrain->heightAt(place), 100 - 200 * top.fraction, 1e-9);
        EXPECT_LT(glm::distance(terrain->normalAt(place), top.normal), 1e-9);
    }
}

TEST_F(RoughTerrain, RaysMeetTheFirstTriangleOrWall) {
    int hits = 0;
    int walls = 0;
    for (int trial = 0; trial < 250; ++trial) {
        const Vec3 from = anyPointAbove(0.01);
        const Vec3 delta = (anyPointAbove(-30) - from) * random.uniform();
        const auto expected = firstTriangle(from, delta);
        const auto found = terrain->ray(from, delta);
        ASSERT_EQ(found.has_value(), expected.has_value()) << trial;
        if (found) {
            EXPECT_NEAR(found->fraction, expected->fraction, 1e-6);
            EXPECT_LT(glm::distance(found->normal, expected->normal), 1e-6);
            ++hits;
            walls += found->normal.z == 0 ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 50);
    EXPECT_LT(hits, 230);
    EXPECT_GT(walls, 5);
}

TEST_F(RoughTerrain, NoRayGetsThroughAGridPointOrAlongASeam) {
    const TerrainPatch& patch = terrain->patches().front();
    for (int column = 0; column < 30; ++column) {
        for (const Vec3& back : {Vec3(0, 0, 99), Vec3(1, 0, 99), Vec3(1, 1, 99), Vec3(0, -1, 99)}) {
            const auto hit = terrain->ray(patch.point(column, 32) + back, -1.01 * back);
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->fraction, 1 / 1.01, 1e-6);
        }
    }
}

TEST_F(RoughTerrain, ASlidingSphereStopsASkinShortAndNeverSinksIn) {
    constexpr double kRadius = 7;
    Vec3 at{0, 0, 100};
    int contacts = 0;
    for (int step = 0; step < 3000; ++step) {
        const Vec3 delta{random.uniform(-40, 40) - at.x / 50, random.uniform(-40, 40) - at.y / 50,
                         random.uniform(-30, 20)};
        const auto contact = terrain->sweep(at, delta, kRadius);
        const Vec3 move = delta * (contact ? contact->fraction : 1);
        for (const double part : {0.25, 0.5, 0.75, 1.0}) {
            ASSERT_FALSE(terrain->separation(at + move * part, kRadius)) << step;
        }
        at += move;
        if (contact && ++contacts % 40 == 0) {
            // What it touches is a triangle, and no direction finds one nearer.
            EXPECT_TRUE(firstTriangle(at, -contact->normal * (kRadius + 0.1)) ||
                        terrain->separation(at, kRadius + 0.02));
            for (int ray = 0; ray < 4; ++ray) {
                const Vec3 way{random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 0)};
                EXPECT_FALSE(firstTriangle(at, glm::normalize(way) * kRadius));
            }
        }
    }
    EXPECT_GT(contacts, 500);
}

TEST(TerrainSurface, ASphereRestsOnASlopeAPeakAndAWallWhereGeometrySays) {
    Level level;
    addLandscape(level, "ramp.dmf", shapedLandscape({11, 11, 100, 8000}, [](int x, int) { return 75 * x; }));
    addLandscape(level, "spike.dmf",
                 shapedLandscape({3, 3, 10, 8000}, [](int x, int y) { return x * y == 1 ? 500 : 0; }), {5000, 0, 0});
    const auto terrain = terrainOf(level, 1);
    const double reach = 20 + kContactSkin;
    const auto restingHeight = [&](double x) {
        return 1000 - 1000 * terrain->sweep({x, 0, 1000}, {0, 0, -1000}, 20).value().fraction;
    };
    EXPECT_NEAR(restingHeight(0), 375 + reach / 0.8, 1e-4);
    EXPECT_NEAR(restingHeight(5000), 500 + reach, 1e-4);
    EXPECT_NEAR(restingHeight(-90000), reach, 1e-4);
    EXPECT_NEAR(terrain->sweep({1500, 0, 100}, {-2000, 0, 0}, 20).value().fraction * 2000, 1000 - reach, 1e-4);
    EXPECT_FALSE(terrain->sweep({-400, -400, 75 + reach / 0.8}, {800, 700, 600}, 20));
}

} // namespace
} // namespace trichord::test
