#include "core/base/files.h"
#include "importers/json/json.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <sys/wait.h>

#include <algorithm>
#include <cmath>

namespace trichord::test {
namespace {

class Commands : public testing::Test {
protected:
    /// Runs in the temporary folder and returns the exit status.
    int run(const std::string& arguments) {
        const std::string line = "cd '" + dir.path().string() + "' && '" + (binDir() / "trichord").string() + "' " +
                                 arguments + " >out 2>err";
        const int status = std::system(line.c_str());
        out = read("out");
        err = read("err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] std::string read(const std::string& name) const { return must(readFile(dir.path() / name)); }
    [[nodiscard]] Value field(std::string_view name) const {
        return *findMember(must(parseJson(out, "out")).root.as<ValueRecord>(), name);
    }

    TempDir dir;
    std::string out;
    std::string err;
    const std::string mine = "'" + (sourceDir() / "samples/mine").string() + "'";
};

TEST_F(Commands, WrongUsageExitsWithTwoAndStillPrintsJson) {
    for (const std::string arguments :
         {"", "frobnicate", "check", "check a b", "new --bake x", "convert a.map b.json"}) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_EQ(out, "");
        EXPECT_CONTAINS(err, "error: ");
        EXPECT_EQ(run(arguments + " --json"), 2) << arguments;
        EXPECT_EQ(field("diagnostics").as<ValueList>().size(), 1);
        EXPECT_EQ(err, "");
    }
}

TEST_F(Commands, HelpAndVersionSucceed) {
    EXPECT_EQ(run("convert --help"), 0);
    EXPECT_CONTAINS(out, "--bake");
    EXPECT_EQ(run("--version"), 0);
    EXPECT_TRUE(out.starts_with("trichord ")) << out;
}

TEST_F(Commands, ANewProjectIsCleanAndIsNeverReplaced) {
    ASSERT_EQ(run("new game"), 0) << err;
    EXPECT_EQ(run("check game --json"), 0);
    EXPECT_EQ(field("diagnostics"), Value(ValueList())) << out;
    EXPECT_TRUE(read("game/textures/starter.wad") == must(readFile(sourceDir() / "samples/mine/textures/starter.wad")))
        << "copy a new project's WAD into the sample";
    dir.write("game/levels/start.map", "my work");
    EXPECT_EQ(run("new game"), 1);
    EXPECT_EQ(read("game/levels/start.map"), "my work");
}

TEST_F(Commands, TheSampleIsCleanAndSoIsItsBakedLevel) {
    EXPECT_EQ(run("check --json " + mine), 0);
    EXPECT_EQ(field("diagnostics"), Value(ValueList())) << out;
    ASSERT_EQ(run("convert --bake " + mine + "/levels/mine.map baked.map"), 0) << err;
    EXPECT_EQ(read("baked.map").find("csg_brush"), std::string::npos);
    EXPECT_EQ(run("check baked.map"), 0) << err;
    EXPECT_EQ(err.find("WAD"), std::string::npos) << err;
}

TEST_F(Commands, BakingNeitherReplacesItsSourceNorWritesAFaultyLevel) {
    const std::string source = R"({ "classname" "worldspawn" "_background" "soild" })";
    dir.write("a.map", source);
    EXPECT_EQ(run("convert --bake a.map ./a.map"), 2);
    EXPECT_EQ(read("a.map"), source);
    EXPECT_EQ(run("convert --bake a.map b.map"), 1);
    EXPECT_CONTAINS(err, "soild");
    EXPECT_FALSE(std::filesystem::exists(dir.path() / "b.map"));
}

TEST_F(Commands, CheckFindsALeak) {
    dir.write("open.map", R"({ "classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1
( 64 0 0 ) ( 0 0 64 ) ( 0 64 0 ) a 0 0 0 1 1
} }
{ "classname" "light" "origin" "0 0 200" })");
    EXPECT_EQ(run("check open.map"), 1);
    EXPECT_CONTAINS(err, "leak");
}

TEST_F(Commands, CheckPlacesFaultsInTablesAndScenarios) {
    dir.write("fleet.json", "[{\"Name\": \"A\",\n\"launchers\": [\"Nothing\"]}]");
    EXPECT_EQ(run("check fleet.json"), 1);
    EXPECT_CONTAINS(err, "--table");
    EXPECT_EQ(run("check fleet.json --table ships"), 1);
    EXPECT_CONTAINS(err, "fleet.json:2: error: ships, row \"A\": launchers.0: no row \"Nothing\"");

    dir.write("flight.json", "{\"version\": 1,\n\"seconds\": \"long\"}");
    EXPECT_EQ(run("check flight.json --json"), 1);
    EXPECT_EQ(field("kind"), Value("scenario"));
    EXPECT_CONTAINS(out, "\"line\": 2");
}

TEST_F(Commands, ConvertCompletesATableAndKeepsUnknownFields) {
    dir.write("robots.json", R"([{"Name": "Sentry", "size": "0x10", "note": "ours"}])");
    ASSERT_EQ(run("convert robots.json full.json"), 0) << err;
    for (const char* part : {"\"size\": 16", "\"hit_points\"", R"("note": "ours")"}) {
        EXPECT_CONTAINS(read("full.json"), part);
    }
    ASSERT_EQ(run("convert full.json again.json --table robots"), 0) << err;
    EXPECT_EQ(read("again.json"), read("full.json"));
}

TEST_F(Commands, AProjectsTablesGoOutAsCsvAndComeBackWholeOrNotAtAll) {
    ASSERT_EQ(run("new game"), 0) << err;
    const std::string ships = read("game/tables/ships.json");
    ASSERT_EQ(run("convert game sheets/"), 0) << err;
    ASSERT_EQ(run("convert sheets/ships.csv ships.json"), 0) << err;
    EXPECT_EQ(read("ships.json"), ships);

    dir.write("sheets/ships.csv", "Name;Mass\nPhoenix;24,5\n");
    dir.write("sheets/Loot.csv", "id,cost\nsword,1.50\nsword,2\n");
    EXPECT_EQ(run("convert sheets game"), 1);
    EXPECT_CONTAINS(err, "Loot.csv:3");
    dir.write("sheets/Loot.csv", "id,cost\nsword,1.50\n");
    EXPECT_EQ(run("convert sheets game --dry-run"), 0) << err;
    EXPECT_CONTAINS(out, "Phoenix.mass: 24 -> 24.5");
    EXPECT_EQ(read("game/tables/ships.json"), ships);

    EXPECT_EQ(run("convert sheets game"), 0) << err;
    EXPECT_CONTAINS(read("game/tables/ships.json"), "\"mass\": 24.5");
    EXPECT_EQ(run("convert game Loot.csv"), 0) << err;
    EXPECT_EQ(read("Loot.csv"), "---,cost\nsword,\"1.50\"\n");
    EXPECT_EQ(run("check game/tables/Loot.json"), 0) << err;
}

constexpr const char* kFlight = R"({"version": 1, "seconds": 2,
"rows": {"ships": [{"Name": "Heavy", "mass": 60, "drag": 90, "full_thrust": 5400}]},
"actors": [{"name": "pilot", "ship": "Heavy", "position": [0, 0, 64], "controls": [{"at": 0, "forward": 1}]}]})";

TEST_F(Commands, SimTracesTheClosedFormAndPlotsIt) {
    dir.write("flight.json", kFlight);
    ASSERT_EQ(run("sim flight.json --set ships.Heavy.mass=120 --trace t.csv --plot p.svg"), 0) << err;
    const std::string trace = read("t.csv");
    EXPECT_TRUE(trace.starts_with("time,actor,x,y,z,vx,vy,vz\n0,pilot,0,0,64,0,0,0\n"));
    EXPECT_EQ(std::ranges::count(trace, '\n'), 1 + 2 * 60 + 1);
    const std::string lastRow = "\n2,pilot,";
    ASSERT_NE(trace.find(lastRow), std::string::npos);
    const double topSpeed = 4 * 5400.0 / 90;
    const double lag = 120.0 / 90;
    EXPECT_NEAR(std::stod(trace.substr(trace.find(lastRow) + lastRow.size())),
                topSpeed * (2 - lag * (1 - std::exp(-2 / lag))), 1e-6);
    EXPECT_CONTAINS(read("p.svg"), "pilot");
    EXPECT_CONTAINS(read("p.svg"), "</svg>");
}

TEST_F(Commands, SimRepeatsItselfAndACellTurnsAMissIntoAHit) {
    const std::string miss = "sim --json " + mine + "/scenarios/homing_miss.json";
    const auto count = [&](const char* kind) {
        const Value events = field("events");
        return std::ranges::count(events.as<ValueList>(), Value(kind),
                                  [](const Value& event) { return *findMember(event.as<ValueRecord>(), "kind"); });
    };
    ASSERT_EQ(run(miss), 0) << out;
    const Value hash = field("state_hash");
    EXPECT_EQ(count("missed"), 1);
    EXPECT_EQ(count("hit"), 0);
    ASSERT_EQ(run(miss), 0) << out;
    EXPECT_EQ(field("state_hash"), hash);

    ASSERT_EQ(run(miss + " --set projectiles.Homing.homing_fov=30deg"), 0) << out;
    EXPECT_EQ(count("missed"), 0);
    EXPECT_EQ(count("hit"), 1);
    EXPECT_NE(field("state_hash"), hash);
}

TEST_F(Commands, SimTellsBadInputFromWrongUsage) {
    dir.write("flight.json", kFlight);
    struct Case {
        std::string arguments;
        int status;
        const char* cause;
    };
    for (const Case& each : {
             Case{"absent.json", 1, "absent.json"},
             Case{"flight.json --set ships.Light.mass=1", 1, "Light"},
             Case{"flight.json --set ships.Heavy.mass=1,5", 1, "expected a number"},
             Case{"flight.json --trace nowhere/t.csv", 1, "cannot write"},
             Case{"flight.json --set mass", 2, "TABLE.ROW.FIELD=VALUE"},
             Case{"flight.json --trace flight.json", 2, "source file"},
             Case{"", 2, "SCENARIO"},
         }) {
        EXPECT_EQ(run("sim --json " + each.arguments), each.status) << each.arguments;
        EXPECT_EQ(field("diagnostics").as<ValueList>().size(), 1) << out;
        EXPECT_CONTAINS(out, each.cause);
    }
    EXPECT_EQ(read("flight.json"), kFlight);
}

} // namespace
} // namespace trichord::test
