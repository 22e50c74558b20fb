#include "core/base/files.h"
#include "core/document/changes.h"
#include "core/document/level_edits.h"
#include "core/document/table_edits.h"
#include "core/model/project_settings.h"
#include "importers/map/map_writer.h"
#include "importers/project/project_io.h"
#include "importers/project/project_levels.h"
#include "importers/recovery/recovery.h"
#include "importers/starter/starter_project.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace trichord::test {
namespace {

class ProjectFiles : public testing::Test {
public:
    ProjectFiles() {
        must(createProject(home));
        saved = must(openProject(home, formats, diagnostics));
    }

    TempDir folder;
    std::filesystem::path home = folder.path() / "game";
    std::filesystem::path kept = folder.path() / "kept";
    FormatRegistry formats;
    Diagnostics diagnostics;
    Project saved;
};

TEST_F(ProjectFiles, RecoveryReturnsTheLevelEveryTableAndTheSettings) {
    Project edited = saved;
    must(addEntity(edited.level, "light", {1, 2, 3.5}));
    for (const Table& table : saved.tables.all()) {
        if (table.size() > 0) {
            must(setCell(edited, table.name(), table.rows().back()->name, "Name", "Renamed"));
        }
    }
    must(must(edited.tables.addGeneric("loot"))->add({{"Name", "Gem"}, {"worth", 0.1}, {"tags", ValueList{"a", "b"}}}));
    must(setFirstLevel(edited, home / "levels/other.map"));
    must(writeRecovery(kept, saved, saved));
    must(writeRecovery(kept, edited, saved));

    const Project back = must(applyRecovery(kept, saved));
    EXPECT_EQ(must(formatMap(back.level)), must(formatMap(edited.level)));
    EXPECT_EQ(back.level.file, saved.level.file);
    EXPECT_EQ(back.settings->level, "levels/other.map");
    EXPECT_EQ(back.renames, edited.renames);
    for (const Table& table : edited.tables.all()) {
        ASSERT_EQ(back.tables.table(table.name())->size(), table.size());
        for (std::size_t row = 0; row < table.size(); ++row) {
            EXPECT_TRUE(back.tables.table(table.name())->record(row) == table.record(row)) << table.name() << row;
        }
    }
    removeRecovery(kept);
    EXPECT_TRUE(std::filesystem::is_empty(kept));
}

TEST_F(ProjectFiles, StrayFilesDoNotStopARecoveryAndDamageIsNamed) {
    folder.write("kept/level-1.map/notes.txt", "a folder in the way");
    folder.write("kept/recovery.json", "{ not ours");
    EXPECT_CONTAINS(errorOf(applyRecovery(kept, saved)), "recovery.json:1");
    must(writeRecovery(kept, saved, saved));
    EXPECT_TRUE(changesBetween(saved, must(applyRecovery(kept, saved))).empty());
    EXPECT_CONTAINS(errorOf(writeRecovery(folder.write("file", "") / "kept", saved, saved)), "cannot make");
}

TEST_F(ProjectFiles, NewLevelsAreListedAndReplaceNothing) {
    const std::string before = must(readFile(home / "project.json"));
    const auto path = must(createLevel(saved, " depths ", LevelTemplate::QuakeRoom));
    folder.write("game/levels/autosave/start.1.map", "");
    folder.write("game/prefabs/lamp.map", "");
    EXPECT_EQ(levelsOf(saved, formats), (std::vector{home / "levels/depths.map", home / "levels/start.map"}));
    EXPECT_CONTAINS(must(readFile(path)), "../textures/starter.wad");
    EXPECT_CONTAINS(errorOf(createLevel(saved, "start", LevelTemplate::EmptySolid)), "already");
    EXPECT_CONTAINS(errorOf(createLevel(saved, "../up", LevelTemplate::EmptySolid)), "must not");
    EXPECT_CONTAINS(errorOf(copyProject(home, home)), "would replace");
    EXPECT_EQ(must(readFile(home / "project.json")), before);
}

} // namespace
} // namespace trichord::test
