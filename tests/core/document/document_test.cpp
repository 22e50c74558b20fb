#include "core/document/document.h"
#include "core/document/level_edits.h"
#include "core/document/table_edits.h"
#include "core/model/brush_geometry.h"
#include "core/model/project_settings.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

namespace trichord::test {
namespace {

constexpr EntityId kWorld{1};
constexpr EntityId kRobot{2};
constexpr EntityId kDoor{3};
constexpr BrushId kDoorBrush{4};

Project smallProject() {
    Project project;
    project.level.add(Entity{{{"classname", "worldspawn"}}});
    project.level.add(Entity{{{"classname", "robot"}, {"origin", "0 0 0"}, {"robot", "Hulk"}}});
    project.level.add(boxBrush(project.level.add(Entity{{{"classname", "func_door"}}}), {Vec3(0), Vec3(64)}, "rock"));
    return project;
}

class Editing : public testing::Test {
protected:
    void setNote(const std::string& value, const std::string& mergeKey = {}) {
        must(document.edit(
            "Set " + value, [&](Project& draft) { return setProperty(draft.level, kRobot, "note", value); }, mergeKey));
    }
    [[nodiscard]] const Entity& robot() const { return *document.project().level.entities.find(kRobot); }

    Document document{smallProject()};
    Project project = smallProject();
};

TEST_F(Editing, UndoAndRedoReturnTheVerySnapshots) {
    std::vector<Snapshot> states{document.snapshot()};
    setNote("a");
    states.push_back(document.snapshot());
    must(document.edit("Cell", [](Project& draft) { return setCell(draft, "robots", "Hulk", "size", "9"); }));
    states.push_back(document.snapshot());
    must(document.edit("Delete", [](Project& draft) { return deleteEntity(draft.level, kDoor); }));
    for (std::size_t index = states.size(); index-- > 0;) {
        document.undo();
        EXPECT_EQ(document.snapshot(), states[index]);
    }
    EXPECT_FALSE(document.canUndo());
    EXPECT_EQ(document.redoLabel(), "Set a");
    document.redo();
    EXPECT_EQ(document.snapshot(), states[1]);
    setNote("b");
    EXPECT_FALSE(document.canRedo());
}

TEST_F(Editing, AFailedOrEmptyEditLeavesNoTrace) {
    const Snapshot before = document.snapshot();
    EXPECT_FALSE(document.edit("Half", [](Project& draft) {
        must(deleteEntity(draft.level, kRobot));
        return setCell(draft, "robots", "Hulk", "size", "big");
    }));
    must(document.edit("Same", [](Project& draft) { return setFaceTexture(draft.level, kDoorBrush, 0, "rock"); }));
    EXPECT_EQ(document.snapshot(), before);
    EXPECT_FALSE(document.canUndo());
}

TEST_F(Editing, MergedEditsAreOneStepBothWays) {
    setNote("start");
    setNote("a", "typing");
    setNote("ab", "typing");
    document.undo();
    EXPECT_EQ(robot().get("note"), "start");
    document.redo();
    EXPECT_EQ(robot().get("note"), "ab");

    setNote("abc", "typing");
    setNote("ab", "typing");
    EXPECT_EQ(document.undoLabel(), "Set a");
}

TEST_F(Editing, DirtyMeansDifferentFromWhatWasSaved) {
    setNote("a", "typing");
    EXPECT_TRUE(document.dirty());
    document.markSaved();
    setNote("b", "typing");
    document.undo();
    EXPECT_FALSE(document.dirty());
    document.setLevelFile("new.map");
    document.undo();
    EXPECT_TRUE(document.dirty());
    EXPECT_EQ(document.project().level.file, "new.map");
}

TEST_F(Editing, TheListenerGetsExactlyWhatChanged) {
    ChangeSet seen;
    document.setListener([&](const ChangeSet& changes) { seen = changes; });
    must(document.edit("Rename", [](Project& draft) { return setCell(draft, "robots", "Hulk", "Name", "Brute"); }));
    EXPECT_EQ(seen.entities, std::vector{kRobot});
    EXPECT_EQ(seen.tables, std::vector<std::string>{"robots"});
    EXPECT_TRUE(seen.brushes.empty());
    EXPECT_EQ(robot().get("robot"), "Brute");
}

TEST_F(Editing, ADragRestartsFromItsFirstSnapshotAndCancelsItself) {
    for (const bool commit : {false, true}) {
        {
            Transaction drag(document, "Move");
            for (const double x : {8.0, 16.0}) {
                must(drag.update([&](Project& draft) { return moveEntity(draft.level, kRobot, {x, 0, 0}); }));
            }
            EXPECT_EQ(robot().get("origin"), "16 0 0");
            EXPECT_FALSE(document.edit("Other", [](Project&) { return Result<>(); }));
            if (commit) {
                drag.commit();
            }
        }
        EXPECT_EQ(robot().get("origin"), commit ? "16 0 0" : "0 0 0");
        EXPECT_EQ(document.undoLabel(), commit ? "Move" : "");
    }
}

TEST_F(Editing, RefusesWhatAMapCannotHold) {
    EXPECT_CONTAINS(errorOf(setProperty(project.level, kRobot, "message", "say \"hi\"")), "quote");
    EXPECT_CONTAINS(errorOf(setProperty(project.level, kRobot, "message", "a\nb")), "line break");
    EXPECT_CONTAINS(errorOf(setProperty(project.level, kRobot, "", "a")), "empty");
    EXPECT_CONTAINS(errorOf(setProperty(project.level, kRobot, "classname", "worldspawn")), "one worldspawn");
    EXPECT_CONTAINS(errorOf(removeProperty(project.level, kRobot, "classname")), "classname");
    EXPECT_CONTAINS(errorOf(deleteEntity(project.level, kWorld)), "worldspawn");
}

TEST_F(Editing, MovingKeepsTexturesOnTheirFaces) {
    const Brush before = *project.level.brushes.find(kDoorBrush);
    const Vec3 offset(5, -7, 11);
    must(moveEntity(project.level, kDoor, offset));
    EXPECT_EQ(project.level.entities.find(kDoor)->get("origin"), "");
    for (std::size_t index = 0; index < before.faces.size(); ++index) {
        const BrushFace& old = before.faces[index];
        const BrushFace& now = project.level.brushes.find(kDoorBrush)->faces[index];
        const Vec3 normal = planeThrough(old.points[0], old.points[1], old.points[2])->normal;
        EXPECT_EQ(now.points[0], old.points[0] + offset);
        EXPECT_EQ(textureMapping(now.projection, normal).texel(now.points[0]),
                  textureMapping(old.projection, normal).texel(old.points[0]));
    }
}

TEST_F(Editing, ABrushEntityGoesWithItsLastBrush) {
    Selection selection{.entities = {kRobot}, .brushes = {kDoorBrush}};
    must(deleteSelection(project.level, selection));
    EXPECT_EQ(project.level.entities.size(), 1);
    selection.prune(project.level);
    EXPECT_TRUE(selection.empty());
}

TEST_F(Editing, RowsGetFreeNamesAndRenamingReachesTheRules) {
    EXPECT_EQ(must(duplicateRow(project, "robots", "hulk")), "Hulk2");
    EXPECT_EQ(must(duplicateRow(project, "robots", "Hulk2")), "Hulk3");
    EXPECT_EQ(project.tables.find<RobotRow>("Hulk3")->hitPoints, project.tables.find<RobotRow>("Hulk")->hitPoints);
    must(setSetting(project, "rules.player_ship", must(addRow(project, "ships"))));
    must(setCell(project, "ships", "NewRow", "Name", "Scout"));
    EXPECT_EQ(project.settings->rules.playerShip.name, "Scout");
}

} // namespace
} // namespace trichord::test
