#include "core/base/files.h"
#include "core/document/changes.h"
#include "core/document/level_edits.h"
#include "core/document/table_edits.h"
#include "core/model/project_settings.h"
#include "importers/project/project_io.h"
#include "importers/text/encoding.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

#include <random>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMap = "{\n\"classname\" \"worldspawn\"\n}\n";

class ProjectFiles : public testing::Test {
protected:
    Result<Project> open(const fs::path& relative = "") {
        return openProject(dir.path() / relative, formats, warnings);
    }

    void writeProject(const std::string& ships) {
        dir.write("project.json", R"({"version": 1, "studio": {"id": 4}, "level": "Levels\\A.map",
                                      "tables": ["tables/ships.json"]})");
        dir.write("levels/a.map", kMap);
        dir.write("tables/ships.json", ships);
    }

    TempDir dir;
    FormatRegistry formats;
    Diagnostics warnings;
};

TEST_F(ProjectFiles, AFolderItsFileAndItsLevelOpenTheSameProject) {
    writeProject(R"([{"Name": "Phoenix", "drag": "7e1"}, {"Name": "Heavy", "mass": 60}])");
    for (const char* path : {"", "project.json", "levels/a.map"}) {
        const Project project = must(open(path));
        EXPECT_TRUE(project.level.worldspawn());
        EXPECT_EQ(project.tables.find<ShipRow>("Heavy")->mass, 60);
        EXPECT_EQ(project.tables.find<ShipRow>("Phoenix")->drag, 70);
        EXPECT_EQ(project.tables.find<ShipRow>("Phoenix")->mass, defaultTables().find<ShipRow>("Phoenix")->mass);
    }
}

TEST_F(ProjectFiles, ABadRowIsNamedByFileLineRowAndField) {
    writeProject("[\n{\"Name\": \"Heavy\",\n\"mass\": \"lots\"}]");
    EXPECT_CONTAINS(errorOf(open()), "ships.json:3: error: ships, row \"Heavy\": mass: expected a number");
    writeProject("[{\"Name\": \"A\"},\n{\"Name\": \"a\"}]");
    EXPECT_CONTAINS(errorOf(open()), "ships.json:2:");
    writeProject("[{\"Name\": \"A\"},\n{\"mass\": 1}]");
    EXPECT_CONTAINS(errorOf(open()), "ships.json:2: error: ships, row 2");
}

TEST_F(ProjectFiles, ANewerVersionIsRefusedByName) {
    dir.write("project.json", R"({"version": 99})");
    EXPECT_CONTAINS(errorOf(open()), "project.json:1: error: this project has format version 99");
}

TEST_F(ProjectFiles, SavingWritesOnlyWhatChangedAndKeepsWhatItDoesNotKnow) {
    writeProject(encodeText("[{\"note\": [\"é\"], \"Name\": \"Heavy\"}]\r\n", TextEncoding::Utf16LittleEndian));
    const Project saved = must(open());
    EXPECT_EQ(warnings.size(), 2);
    EXPECT_TRUE(must(saveProject(saved, saved, formats)).empty());

    Project project = saved;
    must(setCell(project, "ships", "Heavy", "mass", "61"));
    EXPECT_EQ(must(saveProject(project, saved, formats)), std::vector{dir.path() / "tables/ships.json"});
    const DecodedText table = must(readText(dir.path() / "tables/ships.json"));
    EXPECT_EQ(table.encoding, TextEncoding::Utf16LittleEndian);
    EXPECT_CONTAINS(table.text, "\"é\"\r\n    ],\r\n    \"Name\": \"Heavy\",\r\n    \"mass\": 61\r\n  }");

    must(setSetting(project, "rules.quirks.preset", "shipped"));
    must(saveProject(project, saved, formats));
    const Project reopened = must(open());
    EXPECT_EQ(reopened.settings->rules.quirks.preset, QuirkPreset::Shipped);
    EXPECT_EQ(reopened.settings->unknown, (ValueRecord{{"studio", ValueRecord{{"id", 4}}}}));
}

TEST_F(ProjectFiles, RandomTableEditsComeBackOverManySaves) {
    for (const bool alone : {false, true}) {
        fs::remove_all(dir.path());
        dir.write("levels/a.map", kMap);
        if (!alone) {
            writeProject("[]");
        }
        std::mt19937 random(alone ? 1 : 2);
        Project project = must(open("levels/a.map"));
        for (int step = 0; step < 40; ++step) {
            const Project saved = project;
            const std::string table = std::array{"ships", "robots", "projectiles"}[random() % 3];
            const auto rows = saved.tables.table(table)->rows();
            const std::string row = rows.empty() ? must(addRow(project, table)) : rows[random() % rows.size()]->name;
            const std::array<std::function<void()>, 4> edits = {
                [&] { must(deleteRow(project, table, row)); }, [&] { must(duplicateRow(project, table, row)); },
                [&] { must(setCell(project, table, row, "Name", "Renamed " + std::to_string(step))); },
                [&] { must(setCell(project, table, row, "size", 1.0 + step / 7.0)); }};
            edits[random() % edits.size()]();
            must(saveProject(project, saved, formats));
            ASSERT_EQ(changesBetween(project, must(open("levels/a.map"))).tables, std::vector<std::string>()) << step;
        }
    }
}

TEST_F(ProjectFiles, SavingNeverReplacesAFileThatTheProjectDoesNotOwn) {
    writeProject("[]");
    dir.write("tables/robots.json", "mine");
    const Project saved = must(open());
    Project project = saved;
    must(addEntity(project.level, "light", Vec3(0)));
    must(addRow(project, "robots"));
    EXPECT_CONTAINS(errorOf(saveProject(project, saved, formats)), "robots.json");
    EXPECT_EQ(must(readFile(dir.path() / "tables/robots.json")), "mine");
    EXPECT_EQ(must(readFile(dir.path() / "levels/a.map")), kMap);
}

TEST_F(ProjectFiles, ARegisteredFormatOpensUntilItsHandleGoes) {
    dir.write("a.T3D", "");
    FormatHandle handle =
        formats.add({.name = "Unreal text", .extensions = {".t3d"}, .readLevel = [](const fs::path&, Diagnostics&) {
                         return Level{.file = "from the plugin"};
                     }});
    EXPECT_EQ(must(open("a.T3D")).level.file, "from the plugin");
    EXPECT_EQ(formats.dialogFilters(Capability::ReadLevel).back(), "Unreal text (*.t3d)");
    EXPECT_EQ(formats.dialogFilters(Capability::WriteLevel).back(), "Quake map (*.map)");
    handle.reset();
    EXPECT_CONTAINS(errorOf(open("a.T3D")), "this is not T3D text");
}

TEST_F(ProjectFiles, ASaveKeepsWhatAnotherProgramWroteMeanwhile) {
    writeProject(R"([{"Name": "Heavy", "mass": 60}])");
    Project saved = must(open());
    const auto editAndSave = [&](const std::string& number) {
        Project project = saved;
        must(setProperty(project.level, project.level.worldspawn(), "message", number));
        must(setCell(project, "ships", "Heavy", "drag", number));
        return must(saveProject(project, std::exchange(saved, project), formats)).size();
    };
    EXPECT_EQ(editAndSave("1"), 2);
    EXPECT_EQ(editAndSave("2"), 2);

    for (const std::string round : {"1", "2"}) {
        const std::string theirMap = kMap + ("// theirs " + round);
        const std::string theirShips = R"([{"Name": "Heavy", "mass": )" + round + "}]";
        dir.write("levels/a.map", theirMap);
        dir.write("tables/ships.json", theirShips);
        EXPECT_EQ(editAndSave("1" + round), 4);
        EXPECT_EQ(must(readFile(dir.path() / ("levels/a.changed-elsewhere-" + round + ".map"))), theirMap);
        EXPECT_EQ(must(readFile(dir.path() / ("tables/ships.changed-elsewhere-" + round + ".json"))), theirShips);
    }
    EXPECT_EQ(must(open()).tables.find<ShipRow>("Heavy")->drag, 12);
}

} // namespace
} // namespace trichord::test
