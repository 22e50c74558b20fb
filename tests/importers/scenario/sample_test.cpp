#include "core/base/files.h"
#include "core/base/parallel.h"
#include "core/sim/expect/expectation_checker.h"
#include "tests/importers/scenario/scenario_support.h"

#include <fmt/core.h>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

TEST(SampleScenarios, MeetTheirExpectationsAndHashAlikeInEveryRun) {
    for (const fs::path& path : sampleScenarioFiles()) {
        const Scenario scenario = scenarioOfFile(path);
        const auto level = levelOfScenario(scenario);
        const FinishedRun run = must(runToEnd(scenario, level));
        for (const Diagnostic& failure : describeFailures(scenario.expectations, run.expectations)) {
            ADD_FAILURE() << describe(failure);
        }
        std::array<std::uint64_t, 2> hashes{};
        parallelFor(hashes.size(),
                    [&](std::size_t index) { hashes[index] = must(runToEnd(scenario, level)).world.stateHash(); });
        EXPECT_EQ(hashes, (std::array{run.world.stateHash(), run.world.stateHash()})) << path;
    }
}

/// The files in `released` were saved by version 0.1.0, and the `.txt` files are what it printed. Never update them.
TEST(ReleasedFiles, StillOpenWholeAndGiveTheSameOutcomes) {
    TempDir folder;
    fs::copy(sourceDir() / "tests/importers/scenario/released", folder.path(), fs::copy_options::recursive);
    for (const char* part : {"levels", "textures"}) {
        fs::create_directory_symlink(sourceDir() / "samples/mine" / part, folder.path() / part);
    }
    for (const std::string name : {"three_axes", "two_steering_laws"}) {
        const Scenario scenario = scenarioOfFile(folder.path() / "scenarios" / (name + ".json"));
        EXPECT_EQ(validate(scenario), Diagnostics());
        for (const char* table : {"projectiles", "robots", "ships"}) {
            const JsonDocument file = must(readJson(folder.path() / "tables" / (std::string(table) + ".json")));
            const Table& opened = *scenario.base.tables.table(table);
            for (const Value& row : file.root.as<ValueList>()) {
                const std::size_t index =
                    opened.indexOf(formatValue(*findMember(row.as<ValueRecord>(), "Name"))).value();
                for (const auto& [key, value] : row.as<ValueRecord>()) {
                    EXPECT_EQ(must(opened.get(index, key)), must(conform(*must(fieldAt(opened.schema(), key)), value)));
                }
            }
        }
        const FinishedRun run = finishedRunOf(scenario);
        std::string story;
        for (const Event& event : run.events) {
            story += fmt::format("{:7.3f} s  {}\n", toSeconds(event.time), describe(event));
        }
        for (const ActorId id : run.world.bodies()) {
            const Actor& ship = *run.world.find(id);
            story += fmt::format("{:7.3f} s  {} ends at {:.1f} {:.1f} {:.1f}, moving at {:.1f} units/s\n",
                                 toSeconds(run.world.time()), ship.name, ship.position.x, ship.position.y,
                                 ship.position.z, glm::length(ship.velocity));
        }
        EXPECT_EQ(story, must(readFile(folder.path() / (name + ".txt"))));
    }
}

} // namespace
} // namespace trichord::test
