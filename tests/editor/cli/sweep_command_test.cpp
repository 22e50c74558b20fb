#include "core/base/files.h"
#include "tests/support/files.h"
#include "tests/support/results.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

class ScenarioCommands : public testing::Test {
protected:
    void SetUp() override { writeScenarioExpecting(R"({"event": "hit", "other": "mark"})"); }

    void writeScenarioExpecting(const std::string& expectation) {
        folder.write("s.json", R"({"seconds": 2.5, "actors": [
            {"name": "pilot", "ship": "Pyro-GL", "position": [0, 0, 0], "controls": [{"fire": 1}, {"at": 0.1, "fire": 0}]},
            {"name": "mark", "robot": "Drone", "position": [600, 200, 0], "scatter": [0, 150, 0]}],
            "expect": [)" + expectation +
                                   "]}");
    }

    /// Runs a shell line in the folder, with `trichord` on the path and standard error among the output.
    ShellResult shell(const std::string& line) {
        return runProgram({"sh", "-c",
                           "cd '" + folder.path().string() + "' && PATH='" + binDir().string() + "':$PATH && { " +
                               line + "; } 2>&1"});
    }

    TempDir folder;
    const std::string sweep = "trichord sweep s.json --vary projectiles.Homing.homing_fov=10deg:40deg:3 --seeds 6 ";
};

TEST_F(ScenarioCommands, AFailedExpectationExitsWithOneAndSaysWhatHappenedInstead) {
    EXPECT_CONTAINS(shell("trichord sim s.json").output, "1 of 1 expectations met");
    EXPECT_EQ(shell("trichord sim s.json").status, 0);
    const std::string narrow = "trichord sim s.json --set projectiles.Homing.homing_fov=2deg";
    const ShellResult text = shell(narrow);
    EXPECT_EQ(text.status, 1);
    EXPECT_CONTAINS(text.output, "s.json:4: error: expected (event=hit, other=mark), but it never happened; instead");
    EXPECT_CONTAINS(text.output, "off a 2° cone");
    const ShellResult json = shell(narrow + " --json");
    EXPECT_EQ(json.status, 1);
    const auto result = member(json.json(), "expectations").as<ValueList>().at(0).as<ValueRecord>();
    EXPECT_EQ(member(result, "passed"), Value(false));
    EXPECT_CONTAINS(member(result, "found").as<std::string>(), "off a 2° cone");
}

TEST_F(ScenarioCommands, CheckRefusesAnExpectationThatNamesNoEvent) {
    writeScenarioExpecting(R"({"never": "mised"})");
    const ShellResult checked = shell("trichord check s.json");
    EXPECT_EQ(checked.status, 1);
    EXPECT_CONTAINS(checked.output, "s.json:4: error: expect.0.never: no event \"mised\"");
}

TEST_F(ScenarioCommands, ShardsJoinedByCatAreTheWholeSweep) {
    EXPECT_EQ(shell(sweep + "-o all.csv --plot all.svg && " + sweep + "--shard 1/2 -o 1.csv --threads 1 && " + sweep +
                    "--shard 2/2 -o 2.csv && cat 1.csv 2.csv | cmp - all.csv")
                  .status,
              0);
    const std::string csv = must(readFile(folder.path() / "all.csv"));
    EXPECT_TRUE(csv.starts_with("projectiles.Homing.homing_fov,runs,shots,hits,hit_rate,hit_rate_low,hit_rate_high,"));
    EXPECT_CONTAINS(csv, "\n40deg,6,6,6,1,0.609666,1,");
    EXPECT_CONTAINS(must(readFile(folder.path() / "all.svg")), ">25deg</text>");
}

TEST_F(ScenarioCommands, ASweepsCellIsWhatSimGivesSeedBySeed) {
    const ValueList cells = member(shell(sweep + "-o all.csv --json").json(), "cells").as<ValueList>();
    double hits = 0;
    for (int seed = 1; seed <= 6; ++seed) {
        const ShellResult run = shell("trichord sim s.json --json --set projectiles.Homing.homing_fov=25deg "
                                      "--set scenario.seed=" +
                                      std::to_string(seed));
        hits += run.status == 0 ? 1 : 0;
    }
    EXPECT_EQ(member(cells.at(1).as<ValueRecord>(), "hit_rate"), Value(hits / 6));
}

TEST_F(ScenarioCommands, ABadOrInterruptedSweepLeavesTheOldFile) {
    folder.write("out.csv", "old");
    for (const auto& [arguments, status] : std::vector<std::pair<std::string, int>>{
             {"--vary ships.Pyro-GL.mass=1:2:2", 2},
             {"-o out.csv", 2},
             {"-o out.csv --vary ships.Pyro-GL.mass=1:2", 2},
             {"-o out.csv --vary ships.Pyro-GL.mass=1:2:2 --shard 0/2", 2},
             {"-o s.json --vary ships.Pyro-GL.mass=1:2:2", 2},
             {"-o out.csv --vary ships.Nobody.mass=1:2:2", 1},
             {"-o out.csv --vary actors.mark.robot=Drone,Nobody", 1},
             {"-o lost/out.csv --vary ships.Pyro-GL.mass=1:2:2", 1},
         }) {
        EXPECT_EQ(shell("trichord sweep s.json " + arguments).status, status) << arguments;
    }
    EXPECT_NE(shell("timeout -s INT 0.3 trichord sweep s.json --vary ships.Pyro-GL.mass=1:2:2 --seeds 100000 "
                    "--set scenario.seconds=600 -o out.csv")
                  .status,
              0);
    EXPECT_EQ(shell("cat out.csv; ls -A").output, "oldout.csv\ns.json\n");
}

} // namespace
} // namespace trichord::test
