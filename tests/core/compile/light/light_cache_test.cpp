#include "importers/map/map_reader.h"
#include "tests/core/compile/light/lit_level.h"
#include "tests/support/brush_edits.h"
#include "tests/support/files.h"

namespace trichord::test {
namespace {

/// Moves brushes and lights, and returns the mean of the cache's `share`, which was not traced again.
double expectCachedLightMatchesClean(const std::filesystem::path& map, LightQuality quality, int editCount,
                                     double LightCache::*share = &LightCache::reused) {
    Diagnostics diagnostics;
    Level level = readMap(map, diagnostics).value();
    if (share == &LightCache::reusedBounce) {
        Entity world = *level.entities.find(level.worldspawn());
        world.set("_bounce", "2");
        level.entities.set(level.worldspawn(), world);
    }
    std::vector<EntityId> lights;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (entity.classname() == "light") {
            lights.push_back(id);
        }
    });
    BrushEdits edits(level, 5);
    LightCache cache;
    double reused = 0;
    for (int edit = 0; edit <= editCount; ++edit) {
        const CompiledLevel compiled = compileLevel(level, {.clipHulls = false}).value();
        const Lighting cached = lightLevel(compiled, {}, {quality, 0, &cache}).value();
        const Lighting clean = lightLevel(compiled, {}, {quality}).value();
        EXPECT_TRUE(std::ranges::equal(cached.luxels, clean.luxels,
                                       [](const Luxel& a, const Luxel& b) {
                                           return std::ranges::equal(a, b, [](int first, int second) {
                                               return std::abs(first - second) <= 1;
                                           });
                                       }))
            << "edit " << edit;
        reused += cache.*share / editCount;

        if (edit % 3 == 2) {
            const EntityId id = lights[edit * lights.size() / (editCount + 1)];
            Entity light = *level.entities.find(id);
            light.set("origin", formatVector(light.vector("origin").value() + Vec3(8, 0, -8)));
            level.entities.set(id, light);
        } else {
            level = edits.applyNext(level);
        }
    }
    return reused;
}

TEST(LightCache, ReusesLightAndMatchesACleanDraft) {
    EXPECT_GT(expectCachedLightMatchesClean(sourceDir() / "samples/mine/levels/mine.map", LightQuality::Draft, 12),
              0.2);
}

TEST(LightCache, DoesSoWithDirtBounceAndSupersampling) {
    EXPECT_GT(expectCachedLightMatchesClean(sourceDir() / "samples/mine/levels/mine.map", LightQuality::Final, 6), 0.1);
}

TEST(LightCache, ReusesBounceRaysAmongDetailAndBrushEntities) {
    REQUIRE_SHARED_FILES();
    EXPECT_GT(expectCachedLightMatchesClean(sharedDir() / "data/maps/librequake/lq1/maps/src/e0/lq_e0m1.map",
                                            LightQuality::Full, 6, &LightCache::reusedBounce),
              0.3);
}

TEST(LightCache, DoesSoUnderASunToo) {
    REQUIRE_SHARED_FILES();
    EXPECT_GT(expectCachedLightMatchesClean(sharedDir() / "data/maps/librequake/lq1/maps/src/e0/lq_e0m1.map",
                                            LightQuality::Draft, 12),
              0.2);
}

} // namespace
} // namespace trichord::test
