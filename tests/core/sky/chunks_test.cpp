#include "core/sim/random.h"
#include "core/terrain/chunk_mesh.h"

#include <gtest/gtest.h>

#include <set>

namespace trichord {
namespace {

const auto kSeesAll = [](const Box&) { return true; };

Landscape rough(const LandscapeShape& shape, Random& random) {
    Landscape landscape(shape);
    std::vector<float> heights(landscape.points().size());
    std::ranges::generate(heights, [&] { return static_cast<float>(random.uniform(1, shape.ceiling)); });
    landscape.setHeights(landscape.points(), heights);
    return landscape;
}

std::shared_ptr<const Terrain> terrainWith(const Landscape& landscape) {
    Level level;
    addLandscape(level, "a.dmf", landscape);
    return terrainOf(level, 1);
}

/// Sizes that seldom fill their last chunks, and thin strips, which are many levels deep.
LandscapeShape anyShape(Random& random) {
    const auto points = [&](double most) { return static_cast<int>(random.uniform(2, most)); };
    const bool wide = random.next() % 2 == 0;
    return {points(wide ? 1100 : 70), points(wide ? 70 : 1100), 10, 300};
}

Vec3 anyEye(const Terrain& terrain, Random& random) {
    const Box around = terrain.patches()[0].bounds().grown(300);
    return around.min + around.size() * Vec3{random.uniform(), random.uniform(), random.uniform()};
}

using Triangle = std::array<Vec3, 3>;

std::vector<Triangle> trianglesOf(const Terrain& terrain, const Chunk& chunk) {
    const std::vector<ChunkVertex> vertices = chunkVertices(terrain, chunk.id);
    const std::vector<std::uint16_t> indices = chunkIndices(chunk.shape);
    std::vector<Triangle> triangles;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        triangles.push_back({vertices[indices[first]].position, vertices[indices[first + 1]].position,
                             vertices[indices[first + 2]].position});
    }
    return triangles;
}

TEST(Chunks, FormOneClosedSurfaceDownToTheGround) {
    int stitched = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Random random{seed};
        const auto terrain =
            terrainWith(rough(seed == 0 ? LandscapeShape{600, 555, 10, 300} : anyShape(random), random));
        TerrainChunks chunks;
        chunks.follow(terrain);
        // An edge cancels against its neighbour's, which runs the other way. A crack or a T-junction leaves one over.
        std::multiset<std::array<double, 6>> open;
        double area = 0;
        for (const Chunk& chunk : chunks.select({anyEye(*terrain, random), kSeesAll})) {
            stitched += static_cast<int>(std::ranges::count(chunk.shape.besideCoarser, true));
            for (const Triangle& triangle : trianglesOf(*terrain, chunk)) {
                const double upward = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).z / 2;
                ASSERT_GE(upward, 0) << "seed " << seed;
                area += upward;
                for (std::size_t corner = 0; corner < 3; ++corner) {
                    const Vec3& a = triangle[corner];
                    const Vec3& b = triangle[(corner + 1) % 3];
                    if (const auto twin = open.find({b.x, b.y, b.z, a.x, a.y, a.z}); twin != open.end()) {
                        open.erase(twin);
                    } else if (a.z != 0 || b.z != 0) {
                        open.insert({a.x, a.y, a.z, b.x, b.y, b.z});
                    }
                }
            }
        }
        EXPECT_EQ(open.size(), 0U) << "seed " << seed;
        const Vec3 size = terrain->patches()[0].bounds().size();
        EXPECT_DOUBLE_EQ(area, size.x * size.y) << "seed " << seed;
    }
    EXPECT_GT(stitched, 50);
}

TEST(Chunks, NearTheEyeAreTheSurfaceThatCollides) {
    Random random{3};
    const auto terrain = terrainWith(rough({41, 41, 500, 8000}, random));
    TerrainChunks chunks;
    chunks.follow(terrain);
    std::size_t count = 0;
    for (Chunk chunk : chunks.select({{0, 0, 9000}, kSeesAll})) {
        chunk.shape.walled = {};
        for (const Triangle& triangle : trianglesOf(*terrain, chunk)) {
            const Vec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3.0;
            ASSERT_NEAR(middle.z, terrain->heightAt(middle), 0.01);
            ++count;
        }
    }
    EXPECT_EQ(count, 3200U);
}

TEST(Chunks, CullingKeepsEveryChunkAndTreeThatReachesIntoView) {
    std::size_t culled = 0;
    std::size_t needed = 0;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random{seed};
        Landscape landscape = rough(anyShape(random), random);
        for (int tree = 0; tree < 200; ++tree) {
            landscape.addTrees(
                std::array{LandscapeTree{static_cast<float>(random.uniform(0, landscape.shape().columns - 1)),
                                         static_cast<float>(random.uniform(0, landscape.shape().rows - 1)), 60}});
        }
        const auto terrain = terrainWith(landscape);
        TerrainChunks chunks;
        chunks.follow(terrain);
        const Vec3 eye = anyEye(*terrain, random);
        const std::vector<Chunk> all = chunks.select({eye, kSeesAll});
        std::vector<std::vector<Triangle>> meshes;
        std::ranges::transform(all, std::back_inserter(meshes),
                               [&](const Chunk& chunk) { return trianglesOf(*terrain, chunk); });
        for (int view = 0; view < 8; ++view) {
            const Vec3 middle = anyEye(*terrain, random);
            const Box seen = Box{middle, middle}.grown(random.uniform(50, 900));
            const ChunkView culling{eye, [&](const Box& box) { return box.overlaps(seen); }};
            const std::vector<Chunk> kept = chunks.select(culling);
            culled += all.size() - kept.size();
            for (std::size_t index = 0; index < all.size(); ++index) {
                if (std::ranges::any_of(meshes[index],
                                        [&](const Triangle& each) { return boundsOf(each).overlaps(seen); })) {
                    ++needed;
                    ASSERT_EQ(std::ranges::count(kept, all[index].id, &Chunk::id), 1) << "seed " << seed;
                }
            }
            const std::vector<ChosenTree> trees = chunks.selectTrees(culling);
            for (const LandscapeTree& tree : landscape.trees()) {
                const glm::vec3 foot = terrain->patches()[0].footOf(tree);
                ASSERT_TRUE(!seen.contains(Vec3(foot) + Vec3(0, 0, tree.height)) ||
                            std::ranges::any_of(trees, [&](const ChosenTree& each) { return each.tree.foot == foot; }));
            }
        }
    }
    EXPECT_GT(culled, 500U);
    EXPECT_GT(needed, 200U);
}

TEST(Chunks, StayWithinTheirBudgetEvenWithNothingCulled) {
    Landscape landscape({1025, 1025, 20, 8000});
    Random random{1};
    std::vector<LandscapeTree> trees(20000);
    std::ranges::generate(trees, [&] {
        return LandscapeTree{static_cast<float>(random.uniform(0, 1024)), static_cast<float>(random.uniform(0, 1024)),
                             40};
    });
    landscape.addTrees(trees);
    TerrainChunks chunks;
    chunks.follow(terrainWith(landscape));
    for (const Vec3& eye : {Vec3(0, 0, 10), Vec3(3333, -1200, 400), Vec3(10240, 10240, 10)}) {
        std::size_t triangles = 8 * chunks.selectTrees({eye, kSeesAll}).size();
        const std::vector<Chunk> chosen = chunks.select({eye, kSeesAll});
        for (const Chunk& chunk : chosen) {
            triangles += chunkIndices(chunk.shape).size() / 3;
        }
        EXPECT_LE(triangles, 149000U);
        EXPECT_EQ(chosen.front().id.level, 0);
    }
}

TEST(Chunks, AStrokeRevisesThoseThatItChangesAndFewOthers) {
    Random random{5};
    Landscape landscape = rough({513, 300, 10, 300}, random);
    std::shared_ptr<const Terrain> terrain = terrainWith(landscape);
    TerrainChunks chunks;
    chunks.follow(terrain);
    for (int stroke = 0; stroke < 10; ++stroke) {
        const ChunkView view{anyEye(*terrain, random), kSeesAll};
        const std::vector<Chunk> before = chunks.select(view);
        // On and beside the borders of chunks.
        const int column = 16 * static_cast<int>(random.uniform(1, 31)) + stroke % 5 - 3;
        const int row = 16 * static_cast<int>(random.uniform(1, 18)) + stroke % 3 - 1;
        landscape.setHeights({column, row, column + 1, row + 1}, std::vector(4, 150.0F));
        const auto old = std::exchange(terrain, terrainWith(landscape));
        ASSERT_TRUE(chunks.follow(terrain));
        const std::vector<Chunk> after = chunks.select(view);
        int revised = 0;
        for (const Chunk& chunk : after) {
            const auto earlier = std::ranges::find(before, chunk.id, &Chunk::id);
            ASSERT_NE(earlier, before.end());
            if (earlier->revision == chunk.revision) {
                ASSERT_TRUE(chunkVertices(*old, chunk.id) == chunkVertices(*terrain, chunk.id));
            } else {
                ++revised;
            }
        }
        EXPECT_GE(revised, 1);
        EXPECT_LE(revised, 4);
    }
}

} // namespace
} // namespace trichord
