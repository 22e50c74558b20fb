#include "core/base/files.h"
#include "core/document/level_edits.h"
#include "importers/landscape/dmf.h"
#include "importers/landscape/level_landscapes.h"
#include "importers/project/project_check.h"
#include "importers/project/project_io.h"
#include "importers/recovery/recovery.h"
#include "tests/core/terrain/terrain_support.h"
#include "tests/support/files.h"
#include "tests/support/levels.h"
#include "tests/support/results.h"
#include "tests/support/shell.h"

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

class LevelLandscapes : public testing::Test {
public:
    LevelLandscapes() {
        LevelMaker maker;
        maker.point("info_player_start", {0, 0, 9000});
        entity = addLandscape(maker.level, "hills.dmf", hills);
        Project project{.level = maker.level};
        project.level.file = map.string();
        must(saveProject(project, {}, formats));
        saved = opened(map);
        sculpted = saved;
        setLandscape(sculpted.level, "hills.dmf", mesa);
    }

    Project opened(const fs::path& path) { return must(openProject(path, formats, diagnostics)); }
    Landscape terrainIn(const Project& project) { return *terrainOf(project)->patches().at(0).landscape; }
    std::string checked() {
        std::string text;
        for (const Diagnostic& each : checkPath(map, "", formats).diagnostics) {
            text += describe(each) + "\n";
        }
        return text;
    }

    TempDir folder;
    fs::path map = folder.path() / "valley.map";
    fs::path dmf = folder.path() / "hills.dmf";
    FormatRegistry formats;
    Diagnostics diagnostics;
    Landscape hills = generateLandscape({}, {Landform::Hills});
    Landscape mesa = generateLandscape({}, {Landform::Mesa});
    EntityId entity;
    Project saved;
    Project sculpted;
};

TEST_F(LevelLandscapes, ABrokenOneIsReportedOnceThoughAScenarioReadsItToo) {
    folder.write("project.json", R"({"level": "valley.map"})");
    folder.write("scenarios/flight.json", R"({"level": "../valley.map", "seconds": 1})");
    folder.write("hills.dmf", "trichord-landscape 1\ncolumns many\n");
    const Diagnostics said = checkPath(folder.path(), "", formats).diagnostics;
    EXPECT_EQ(std::ranges::count_if(said, [](const Diagnostic& each) { return each.place.file.ends_with(".dmf"); }), 1);
}

TEST_F(LevelLandscapes, ASaveWritesOnlyWhatChanged) {
    EXPECT_EQ(terrainIn(saved), hills);
    EXPECT_TRUE(must(saveProject(saved, saved, formats)).empty());
    EXPECT_EQ(must(saveProject(sculpted, saved, formats)), std::vector{dmf});
    EXPECT_EQ(terrainIn(opened(map)), mesa);
    EXPECT_EQ(diagnostics, Diagnostics());
    EXPECT_EQ(checked(), "");
}

TEST_F(LevelLandscapes, AnotherProgramsChangeIsKeptBeside) {
    folder.write("hills.dmf", formatDmf(Landscape()));
    must(saveProject(sculpted, saved, formats));
    EXPECT_EQ(must(readDmf(dmf)), mesa);
    EXPECT_EQ(must(readDmf(folder.path() / "hills.changed-elsewhere-1.dmf")), Landscape());
}

TEST_F(LevelLandscapes, HeightsSculptedBeforeADeleteAreSavedOnceItIsUndone) {
    Project deleted = sculpted;
    deleted.level.entities.erase(entity);
    must(saveProject(deleted, saved, formats));
    must(saveProject(sculpted, deleted, formats));
    EXPECT_EQ(terrainIn(opened(map)), mesa);
}

TEST_F(LevelLandscapes, SaveAsLeavesTheFirstLevelItsOwnTerrain) {
    for (const fs::path& path : {folder.path() / "copy.map", folder.path() / "elsewhere/copy.map"}) {
        Project copy{.level = withOwnLandscapes(sculpted.level, path)};
        copy.level.file = path.string();
        must(saveProject(copy, saved, formats));
        EXPECT_EQ(terrainIn(opened(path)), mesa);
        EXPECT_EQ(terrainIn(opened(map)), hills);
    }
    EXPECT_TRUE(fs::exists(folder.path() / "copy-hills.dmf"));
    EXPECT_TRUE(fs::exists(folder.path() / "elsewhere/hills.dmf"));
}

TEST_F(LevelLandscapes, RecoveryBringsBackSculptingAndNewLandscapes) {
    const fs::path kept = folder.path() / "kept";
    must(writeRecovery(kept, sculpted, saved));
    EXPECT_EQ(terrainIn(must(applyRecovery(kept, saved))), mesa);

    Project more = saved;
    addLandscape(more.level, "new.dmf", mesa, {50000, 0, 0});
    must(writeRecovery(kept, more, saved));
    const Project back = must(applyRecovery(kept, saved));
    EXPECT_EQ(terrainIn(back), hills);
    EXPECT_EQ(*terrainOf(back)->patches().at(1).landscape, mesa);
    removeRecovery(kept);
    EXPECT_TRUE(fs::is_empty(kept));
}

TEST_F(LevelLandscapes, TheFileKeyLoadsAnotherOrRenamesThisOne) {
    folder.write("other.dmf", formatDmf(mesa));
    for (const auto& [file, expected] : {std::pair(".\\other.dmf", mesa), {"renamed.dmf", hills}}) {
        Project draft = saved;
        must(setProperty(draft.level, entity, "file", file));
        followLandscapeNames(saved.level, draft.level);
        EXPECT_EQ(terrainIn(draft), expected);
    }
}

TEST_F(LevelLandscapes, CheckReportsWhatIsBuriedBrokenOrMissingAndASaveLeavesItAlone) {
    Project buried = saved;
    must(addEntity(buried.level, "robot", {0, 0, 5}));
    must(saveProject(buried, saved, formats));
    EXPECT_CONTAINS(checked(), "units under the ground");

    folder.write("hills.dmf", "trichord-landscape 7\n");
    EXPECT_CONTAINS(checked(), "hills.dmf:1:20: error: this landscape is of version 7");
    const Project broken = opened(map);
    Project edited = broken;
    must(addEntity(edited.level, "light", {0, 0, 5}));
    EXPECT_EQ(must(saveProject(edited, broken, formats)), std::vector{map});
    EXPECT_EQ(freeLandscapeName(edited.level, "hills"), "hills-2.dmf");

    fs::remove(dmf);
    const std::string report = checked();
    EXPECT_CONTAINS(report, "error: the landscape \"hills.dmf\" is missing");
    EXPECT_EQ(std::ranges::count(report, '\n'), 1) << report;
}

TEST_F(LevelLandscapes, TheCommandLineConvertsAndFliesOverThem) {
    const auto run = [&](std::vector<std::string> words) {
        words.insert(words.begin(), (binDir() / "trichord").string());
        words.emplace_back("--json");
        return runProgram(words);
    };
    const auto at = [&](const char* name) { return (folder.path() / name).string(); };
    EXPECT_EQ(run({"convert", dmf, at("a.png")}).status, 0);
    EXPECT_EQ(run({"convert", at("a.png"), at("a.r16")}).status, 0);
    EXPECT_EQ(run({"convert", at("a.r16"), at("a.dmf"), "--option", "ceiling=4000", "--option", "spacing=7"}).status,
              0);
    const Landscape back = must(readDmf(at("a.dmf")));
    EXPECT_EQ(back.shape(), (LandscapeShape{41, 41, 7, 4000}));
    EXPECT_NEAR(back.height(17, 23), hills.height(17, 23) / 2, 0.04);

    const fs::path scenario =
        folder.write("sink.json", R"({"version": 1, "level": "valley.map", "seconds": 6, "actors": [
        {"name": "pilot", "ship": "Pyro-GL", "position": [0, 0, )" +
                                      std::to_string(hills.height(20, 20) + 100) +
                                      R"(], "controls": [{"at": 0, "vertical": -1}]}]})");
    const ShellResult flown = run({"sim", scenario, "--trace", at("trace.csv")});
    ASSERT_EQ(flown.status, 0) << flown.output;
    std::string trace = must(readFile(at("trace.csv")));
    std::ranges::replace(trace, ',', ' ');
    const Vec3 end = Entity{{{"at", trace.substr(trace.rfind("pilot") + 5)}}}.vector("at").value();
    EXPECT_NEAR(end.z - terrainOf(saved)->heightAt(end), 30, 15);
}

} // namespace
} // namespace trichord::test
