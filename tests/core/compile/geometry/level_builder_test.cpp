#include "core/compile/level_builder.h"
#include "importers/bsp/bsp_writer.h"
#include "importers/map/map_reader.h"
#include "tests/support/brush_edits.h"
#include "tests/support/files.h"

namespace trichord::test {
namespace {

Level mine() {
    Diagnostics diagnostics;
    return readMap(sourceDir() / "samples/mine/levels/mine.map", diagnostics).value();
}

std::string bytesOf(const LevelBuild& build) {
    return formatBsp(*build.geometry, {}, BspFormat::Bsp2,
                     {.visibility = build.visibility.get(), .lighting = build.lighting.get()});
}

constexpr auto kNoPreview = [](const LevelBuild&) {};

TEST(LevelBuilder, GivesFacesFirstThenDraftLightThenTheRest) {
    std::vector<LevelBuild> builds;
    const auto finished =
        LevelBuilder().build(mine(), {}, {}, {}, [&](const LevelBuild& build) { builds.push_back(build); });
    builds.push_back(finished.value());
    ASSERT_EQ(builds.size(), 5U);
    for (std::size_t index = 0; index < builds.size(); ++index) {
        const LevelBuild& build = builds[index];
        EXPECT_EQ(build.stage, static_cast<BuildStage>(index));
        EXPECT_TRUE(build.geometry->vertices == builds.back().geometry->vertices);
        EXPECT_FALSE(build.geometry->collisionBrushes.empty());
        EXPECT_EQ(build.lighting != nullptr, build.stage >= BuildStage::DraftLight);
        EXPECT_EQ(build.geometry->hullIsSolidAt(1, Vec3(30000)), build.stage >= BuildStage::ClipHulls);
        EXPECT_EQ(build.visibility != nullptr, build.stage >= BuildStage::Visibility);
    }
}

TEST(LevelBuilder, ReusesLightForTheScreenAndTracesItAnewForAFile) {
    LevelBuilder builder;
    const Level before = mine();
    EXPECT_FALSE(builder.build(before, {}, {}, {}, kNoPreview).value().lightReused);
    const Level level = BrushEdits(before, 3).applyNext(before);
    const LevelBuild shown = builder.build(level, {}, {}, {}, kNoPreview).value();
    EXPECT_TRUE(shown.lightReused);
    const LevelBuild written = withCleanLight(shown, level, {}, {}).value();
    EXPECT_FALSE(written.lightReused);
    EXPECT_TRUE(bytesOf(written) == bytesOf(buildLevel(level, {}, {}).value()));
}

TEST(LevelBuilder, EndsWithTheCleanBytesAfterEditsAndCancelledBuilds) {
    Level level = mine();
    BrushEdits edits(level, 3);
    LevelBuilder builder;
    for (int edit = 0; edit < 4; ++edit) {
        level = edits.applyNext(level);
        Progress progress;
        const auto cancelAtStage = [&](const LevelBuild& build) {
            EXPECT_FALSE(progress.cancelled());
            if (build.stage == static_cast<BuildStage>(edit)) {
                progress.cancel();
            }
        };
        EXPECT_FALSE(builder.build(level, {}, {}, progress, cancelAtStage));
        level = edits.applyNext(level);
        const LevelBuild shown = builder.build(level, {}, {}, {}, kNoPreview).value();
        EXPECT_TRUE(bytesOf(withCleanLight(shown, level, {}, {}).value()) ==
                    bytesOf(buildLevel(level, {}, {}).value()));
    }
}

} // namespace
} // namespace trichord::test
