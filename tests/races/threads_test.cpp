// Everything that runs on several threads, against one thread. `./dev races` runs these under ThreadSanitizer.
#include "core/base/files.h"
#include "core/compile/level_builder.h"
#include "importers/bsp/bsp_writer.h"
#include "importers/map/map_reader.h"
#include "tests/support/brush_edits.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "tests/support/shell.h"

#include <future>

namespace trichord::test {
namespace {

using Words = std::vector<std::string>;

void expectOneOutputOnAnyThreads(const Words& arguments, const std::string& name) {
    const TempDir dir;
    const auto outputOn = [&](const std::string& threads) {
        Words words = arguments;
        words.insert(words.begin(), binDir() / "trichord");
        words.insert(words.end(), {"--threads", threads, "-o", dir.path() / (threads + name)});
        const ShellResult result = runProgram(words);
        EXPECT_EQ(result.status, 0) << result.output;
        return must(readFile(words.back()));
    };
    EXPECT_TRUE(outputOn("4") == outputOn("1")) << testing::PrintToString(arguments);
}

TEST(Threads, CompileASubtractiveLevelAndAnOutdoorOne) {
    for (const char* map : {"mine/levels/mine.map", "mesa/levels/mesa.map"}) {
        expectOneOutputOnAnyThreads({"compile", sourceDir() / "samples" / map, "--vis", "fast"}, ".bsp");
    }
}

TEST(Threads, CompileARealLevelWithBounceAndDirt) {
    REQUIRE_SHARED_FILES();
    expectOneOutputOnAnyThreads(
        {"compile", sharedDir() / "data/maps/librequake/lq1/maps/src/e0/lq_e0m1.map", "--light", "final"}, ".bsp");
}

TEST(Threads, SweepShotsFightsAndFleeingThroughOneLevel) {
    for (const char* scenario : {"homing_hit.json", "robot_duel.json", "fear_1_wounded.json"}) {
        expectOneOutputOnAnyThreads({"sweep", sourceDir() / "samples/mine/scenarios" / scenario, "--seeds", "4",
                                     "--vary", "projectiles.Homing.homing_fov=10deg:40deg:2"},
                                    ".csv");
    }
}

TEST(Threads, RebuildAfterEditsAndAfterACancelFromAnotherThread) {
    Diagnostics ignored;
    Level level = must(readMap(sourceDir() / "samples/mine/levels/mine.map", ignored));
    BrushEdits edits(level, 5);
    LevelBuilder builder;
    const auto bytesOf = [](const LevelBuild& build) {
        return formatBsp(*build.geometry, {}, BspFormat::Bsp2,
                         {.visibility = build.visibility.get(), .lighting = build.lighting.get()});
    };
    const BuildSettings many{.threads = 4};
    std::optional<LevelBuild> shown;
    for (const BuildStage stage : {BuildStage::Faces, BuildStage::Visibility}) {
        Progress progress;
        std::future<void> canceller;
        std::ignore = builder.build(level, {}, many, progress, [&](const LevelBuild& build) {
            if (build.stage == stage) {
                canceller = std::async(std::launch::async, [&] { progress.cancel(); });
            }
        });
        level = edits.applyNext(level);
        shown = builder.build(level, {}, many, {}, [](const LevelBuild&) {});
    }
    EXPECT_TRUE(bytesOf(withCleanLight(shown.value(), level, {}, many).value()) ==
                bytesOf(buildLevel(level, {}, {.threads = 1}).value()));
}

} // namespace
} // namespace trichord::test
