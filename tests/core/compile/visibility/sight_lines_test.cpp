#include "core/compile/vis/visibility.h"
#include "core/sim/collision/collision_level.h"
#include "core/sim/random.h"
#include "importers/map/map_reader.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"

// The lines are cast against the brushes, and so owe nothing to the portals.
namespace trichord::test {
namespace {

Vec3 randomVector(Random& random, double low, double high) {
    return {random.uniform(low, high), random.uniform(low, high), random.uniform(low, high)};
}

/// Returns how many pairs of points in different clusters were tried.
int expectNoLineHidden(const CollisionLevel& brushes, const Visibility& visibility, int lines) {
    const CompiledLevel& level = brushes.compiled();
    const std::span<const CompiledLeaf> leafs = level.models.front().leafs.of(level.leafs);
    Random random{1};
    int pairs = 0;
    for (int line = 0; line < lines; ++line) {
        const Box& near = leafs[random.next() % leafs.size()].bounds;
        const Vec3 start = near.min + near.size() * randomVector(random, 0, 1);
        // Level lines go furthest.
        const Vec3 reach = randomVector(random, -1e4, 1e4) * Vec3(1, 1, line % 2 == 0 ? 1 : 0.1);
        const auto ahead = brushes.ray(start, reach);
        const auto behind = brushes.ray(start, -reach);
        if (!brushes.isInside(start) || !ahead || !behind) {
            continue;
        }
        const Vec3 from = start - reach * behind->fraction * random.uniform(0.8, 1);
        const Vec3 to = start + reach * ahead->fraction * random.uniform(0.8, 1);
        for (const Vec3& other : {start, to}) {
            const std::int32_t first = level.leafAt(from).cluster;
            const std::int32_t second = level.leafAt(other).cluster;
            if (first < 0 || second < 0 || first == second) {
                continue;
            }
            ++pairs;
            if (!visibility.sees(first, second) || !brushes.roomsSeeEachOther(from, other)) {
                ADD_FAILURE() << "hidden: " << formatVector(from) << " to " << formatVector(other);
                return pairs;
            }
        }
    }
    return pairs;
}

void expectSound(const Level& source, int lines) {
    const CollisionLevel brushes(std::make_shared<CompiledLevel>(compileLevel(source, {.clipHulls = false}).value()));
    const CompiledLevel& level = brushes.compiled();
    ASSERT_EQ(level.verdict, Verdict::Sealed);
    const Visibility full = computeVisibility(level, {.threads = 2}).value();
    EXPECT_GT(expectNoLineHidden(brushes, full, lines), lines / 10);
    EXPECT_TRUE(full == computeVisibility(level, {.threads = 1, .instructions = Instructions::Baseline}));

    const Visibility fast = computeVisibility(level, {VisQuality::Fast}).value();
    EXPECT_FALSE(fast == full);
    for (std::size_t cluster = 0; cluster < full.clusters.size(); ++cluster) {
        EXPECT_TRUE(std::ranges::equal(full.clusters.row(cluster), fast.clusters.row(cluster),
                                       [](std::uint64_t some, std::uint64_t more) { return (some & ~more) == 0; }));
    }
}

/// Overlapping boxes, each sheared so that few planes are axial, far from the origin for odd seeds.
Level randomCaves(std::uint64_t seed) {
    Random random{seed};
    LevelMaker maker({{"_background", "solid"}});
    Vec3 at(seed % 2 == 0 ? 0 : 30000);
    maker.point("info_player_start", at);
    const EntityId carver = maker.entity("csg_brush", {{"operation", "subtract"}});
    for (int cave = 0; cave < 30; ++cave) {
        const Vec3 half = glm::round(randomVector(random, 24, 160));
        const Vec3 shear = cave % 3 == 0 ? Vec3(0) : randomVector(random, -0.4, 0.4);
        Brush brush = boxBrush(carver, {-half, half}, "wall");
        for (BrushFace& face : brush.faces) {
            for (Vec3& point : face.points) {
                point += at + shear * Vec3(point.y, point.z, point.x);
            }
        }
        maker.level.add(std::move(brush));
        at += glm::round(half * glm::sign(randomVector(random, -1, 1)) * 0.9);
    }
    return maker.level;
}

TEST(SightLines, NoneIsHiddenInRandomCaves) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        expectSound(randomCaves(seed), 20000);
    }
}

class RealSightLines : public testing::TestWithParam<const char*> {};

TEST_P(RealSightLines, NoneIsHidden) {
    REQUIRE_SHARED_FILES();
    Diagnostics diagnostics;
    expectSound(readMap(sharedDir() / "data/maps" / GetParam(), diagnostics).value(), 100000);
}

INSTANTIATE_TEST_SUITE_P(Maps, RealSightLines,
                         testing::Values("id-gpl/dm4.map", "id-gpl/e1m1.map", "spacehare/q30_junction.map",
                                         "librequake/lq1/maps/src/e1/lq_e1m1.map"));

} // namespace
} // namespace trichord::test
