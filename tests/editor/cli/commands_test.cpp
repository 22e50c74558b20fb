#include "core/base/files.h"
#include "importers/json/json.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <sys/wait.h>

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

} // namespace
} // namespace trichord::test
