#include "tests/importers/games/descent3_samples.h"
#include "tests/importers/games/game_support.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

class ConvertGameFiles : public testing::Test {
protected:
    /// Runs in the test's folder, and gives the JSON report.
    std::string convert(std::vector<std::string> words, int status = 0) {
        words.insert(words.begin(), {"env", "-C", dir.path(), binDir() / "trichord", "convert", "--json"});
        const ShellResult result = runProgram(words);
        EXPECT_EQ(result.status, status) << result.output;
        return result.output;
    }
    [[nodiscard]] std::string read(const std::string& name) const { return must(readFile(dir.path() / name)); }
    void SetUp() override { dir.write("mod/project.json", R"({"version": 1})"); }

    TempDir dir;
};

TEST_F(ConvertGameFiles, APatchGoesIntoAProjectAndAnEditComesBackIntoIt) {
    const std::string patch = "# Mine\r\nFrame 316\r\nArgs2 = 552960\r\n\r\n[CODEPTR]\r\nFRAME 316 = SeekTracer\r\n";
    dir.write("mine.BEX", patch);
    EXPECT_CONTAINS(convert({"mine.BEX", "mod", "--dry-run"}), "Revenant Missile");
    EXPECT_FALSE(std::filesystem::exists(dir.path() / "mod/tables"));
    convert({"mine.BEX", "mod"});
    convert({"mod", "mine.BEX"});
    EXPECT_EQ(read("mine.BEX"), patch);

    dir.write("mod/tables/projectiles.json", withReplaced(read("mod/tables/projectiles.json"), "552960", "\"10deg\""));
    convert({"mod", "copy.deh", "--base", "mine.BEX", "--row", "Revenant Missile"});
    EXPECT_EQ(read("copy.deh"), withReplaced(patch, "552960", "655360"));
    EXPECT_EQ(read("mine.BEX"), patch);
}

TEST_F(ConvertGameFiles, PatchesConvertToEachOtherAndToTables) {
    dir.write("a.dh", "state 316 { FATB A 2 bright A_SeekTracer(0, 8.4375) }");
    convert({"a.dh", "b.deh"});
    EXPECT_EQ(read("b.deh"),
              "Patch File for DeHackEd v3.0\nDoom version = 21\nPatch format = 6\n\nFrame 316\nArgs1 = 0\n"
              "Args2 = 552960\n\n[CODEPTR]\nFRAME 316 = SeekTracer\n");
    dir.write("dehacked.txt", read("b.deh"));
    convert({"dehacked.txt", "tables/"});
    convert({"b.deh", "rows.json"});
    for (const std::string source : {"b.deh", "tables", "rows.json"}) {
        convert({source, source + ".dh"});
        EXPECT_EQ(read(source + ".dh"),
                  "#include <mbf21>\n\nstate 316\n{\n\tFATB A 2 bright A_SeekTracer(0.0, 8.4375)\n\tgoto 317\n}\n");
    }
    convert({"mod", "default.deh", "--row", "Revenant Seeker"});
    EXPECT_CONTAINS(read("default.deh"), "Thing 151 (Revenant Seeker)");
}

TEST_F(ConvertGameFiles, ADamagedFileIsNamedAndNothingIsWritten) {
    dir.write("bad.deh", "Frame 316\nDuration = soon\n");
    EXPECT_CONTAINS(convert({"bad.deh", "mod"}, 1), "soon");
    EXPECT_CONTAINS(convert({"mod", "bad.deh", "--row", "Revenant Seeker"}, 1), "soon");
    EXPECT_EQ(read("bad.deh"), "Frame 316\nDuration = soon\n");
    dir.write("cut.gam", sampleTableFile().substr(0, 9000));
    EXPECT_CONTAINS(convert({"cut.gam", "mod"}, 1), "cut short");
    EXPECT_CONTAINS(convert({"mod", "new.gam"}, 1), "Table.gam or .hog");
    EXPECT_FALSE(std::filesystem::exists(dir.path() / "mod/tables"));
    EXPECT_FALSE(std::filesystem::exists(dir.path() / "new.gam"));
}

TEST_F(ConvertGameFiles, AnArchiveGoesIntoAProjectAndEditsGrowAnAddOnTable) {
    dir.write("d3.hog", sampleHog({{"rock.ogf", "image"}, {"Table.gam", sampleTableFile()}}));
    convert({"d3.hog", "mod"});
    dir.write("ships.json", R"([{"Name": "Pyro-GL", "mass": 50}])");
    convert({"ships.json", "mod"});
    convert({"mod", "add-on.gam", "--base", "d3.hog"});
    const std::string ship = SampleShip{.physics = {.mass = 50}}.page();
    EXPECT_TRUE(read("add-on.gam") == ship);

    dir.write("robots.json", R"([{"Name": "Gyro", "hit_points": 5}])");
    convert({"robots.json", "mod"});
    convert({"mod", "add-on.gam", "--base", "d3.hog"});
    EXPECT_TRUE(read("add-on.gam") == ship + SampleGeneric{.hitPoints = 5}.page());
}

TEST_F(ConvertGameFiles, NamesInAnArchiveNeverBecomePaths) {
    dir.write("deep/in.hog", sampleHog({{"../../escaped.gam", SampleShip{"../../ship"}.page()},
                                        {"..\\other.gam", SampleWeapon().page()}}));
    convert({"deep/in.hog", "deep/out/"});
    std::set<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(dir.path())) {
        if (entry.is_regular_file()) {
            files.insert(entry.path().lexically_relative(dir.path()));
        }
    }
    EXPECT_EQ(files, (std::set<std::string>{"deep/in.hog", "deep/out/damages.csv", "deep/out/launchers.csv",
                                            "deep/out/projectiles.csv", "deep/out/ships.csv", "mod/project.json"}));
    EXPECT_CONTAINS(read("deep/out/ships.csv"), "../../ship");
}

TEST_F(ConvertGameFiles, ADryRunNamesTheOneValueThatWouldChange) {
    dir.write("first.deh", "Frame 317\nDuration = 3\n");
    dir.write("second.deh", "Frame 317\nDuration = 5\n");
    convert({"first.deh", "mod"});
    const ShellResult listed =
        runProgram({binDir() / "trichord", "convert", dir.path() / "second.deh", dir.path() / "mod", "--dry-run"});
    EXPECT_CONTAINS(listed.output, "Revenant Missile.doom.frames.1.duration: 3 -> 5\n");
}

} // namespace
} // namespace trichord::test
