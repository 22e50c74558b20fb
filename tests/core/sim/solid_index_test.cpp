#include "core/sim/collision/convex.h"
#include "core/sim/collision/solid_index.h"
#include "core/sim/machinery/plan.h"
#include "tests/core/sim/sim_support.h"

namespace trichord::test {
namespace {

/// The index against trying every brush, near the origin and where single precision is coarse.
TEST(SolidIndex, FindsWhatEveryBrushWouldWithEitherInstructions) {
    Random random{9};
    for (const double remoteness : {0.0, 9e5}) {
        const auto point = [&](double size) {
            return Vec3{random.uniform(0, size), random.uniform(0, size), random.uniform(0, size)};
        };
        const Vec3 corner{0, 0, remoteness};
        CompiledLevel level;
        for (int brush = 0; brush < 120; ++brush) {
            const Vec3 low = corner + glm::round(point(900));
            addBox(level, {low, low + glm::round(point(140)) + 1.0});
            if (brush % 2 == 0) {
                turnLastBox(level, random.uniform(-10, 10));
            }
        }
        const SolidIndex best(level, {});
        const SolidIndex portable(level, {}, true);
        int hits = 0;
        for (int trial = 0; trial < 1500; ++trial) {
            const Vec3 from = corner + point(900);
            Vec3 delta = (point(2) - 1.0) * (trial % 3 == 0 ? 40.0 : 700.0);
            delta[trial % 3] *= trial % 4 == 0 ? 0 : 1;
            const double radius = random.uniform(0, 20);
            double rayStop = 2;
            double sphereStop = 2;
            for (const CollisionBrush& brush : level.collisionBrushes) {
                const Convex solid(level, brush);
                rayStop = std::min(rayStop, solid.enter(from, delta, 0, 1).value_or(Contact{2}).fraction);
                sphereStop = std::min(sphereStop, solid.sweep(from, delta, radius).value_or(Contact{2}).fraction);
            }
            const Contact hit = best.ray(from, delta, Mover::Shot, {}).value_or(Contact{2});
            ASSERT_NEAR(hit.fraction, rayStop, 1e-7);
            ASSERT_EQ(portable.ray(from, delta, Mover::Shot, {}).value_or(Contact{2}).fraction, hit.fraction);
            ASSERT_TRUE(rayStop == 0 || rayStop == 2 || glm::dot(hit.normal, delta) < 0);
            for (const SolidIndex* index : {&best, &portable}) {
                ASSERT_EQ(index->blocks(from, delta, {}), rayStop < 2);
                ASSERT_EQ(index->sweep(from, delta, radius, Mover::Body, {}).value_or(Contact{2}).fraction, sphereStop);
            }
            hits += rayStop < 2 ? 1 : 0;
        }
        EXPECT_GT(hits, 200);
    }
}

TEST(SolidIndex, ARayAlongASeamCannotSlipThrough) {
    const auto level = boxes({{{10, -9, -9}, {20, 0, 9}}, {{10, 0, -9}, {20, 9, 9}}});
    for (const double y : {-9.0, 0.0, -0.0, 9.0}) {
        EXPECT_EQ(level->ray({0, y, 0}, {40, -0.0, 0}).value().fraction, 0.25);
        EXPECT_EQ(level->ray({0, y, 0}, {40, 0, 0}).value().normal, Vec3(-1, 0, 0));
    }
    EXPECT_TRUE(level->lineIsClear({0, 9 + 1e-9, 0}, {40, 9 + 1e-9, 0}));
}

} // namespace
} // namespace trichord::test
