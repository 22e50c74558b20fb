// The simulation is compiled into this program as a Debug build would compile it, and takes the place of the library's.
#include "tests/importers/scenario/scenario_support.h"
#include "tests/support/shell.h"

#include <fmt/core.h>

namespace trichord::test {
namespace {

TEST(DebugBuild, GivesEverySampleTheHashThatTheReleaseBuildGives) {
    const std::vector<std::filesystem::path> samples = sampleScenarioFiles();
    ASSERT_GT(samples.size(), 5U);
    for (const std::filesystem::path& path : samples) {
        const ShellResult release = runProgram({(binDir() / "trichord").string(), "sim", path.string(), "--json"});
        EXPECT_EQ(fmt::format("{:016x}", finishedRunOf(scenarioOfFile(path)).world.stateHash()),
                  member(release.json(), "state_hash").as<std::string>())
            << path;
    }
}

} // namespace
} // namespace trichord::test
