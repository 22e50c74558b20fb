#include "core/model/brush_geometry.h"
#include "core/model/weapon_rows.h"
#include "tests/gui/editor_test.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTreeView>

namespace trichord::test {
namespace {

class Panels : public EditorTest {
public:
    [[nodiscard]] QTreeView* outliner() const { return inDock<QTreeView>("outliner"); }
    [[nodiscard]] QModelIndexList outlined(const QString& label) const {
        const QAbstractItemModel* model = outliner()->model();
        return model->match(model->index(0, 0), Qt::DisplayRole, label, -1, Qt::MatchStartsWith | Qt::MatchRecursive);
    }
    [[nodiscard]] double homingFov() const { return workspace().tables().find<ProjectileRow>("Homing")->homingFov; }
    [[nodiscard]] std::vector<FiringMode> modes() const {
        return workspace().tables().find<LauncherRow>("Missile Rack")->modes;
    }
    [[nodiscard]] const Entity& monster() const {
        return *workspace().level().entities.find(entityOfClass("monster_ogre"));
    }
};

TEST_F(Panels, OutlinerNestsLayersAndGroupsAndSearches) {
    openRoom([](Level& level) {
        level.add(
            Entity{{{"classname", "func_group"}, {"_tb_type", "_tb_layer"}, {"_tb_name", "Upper"}, {"_tb_id", "1"}}});
        const EntityId group = level.add(Entity{{{"classname", "func_group"},
                                                 {"_tb_type", "_tb_group"},
                                                 {"_tb_name", "Lamp"},
                                                 {"_tb_id", "2"},
                                                 {"_tb_layer", "1"}}});
        level.add(boxBrush(group, {{0, 0, 200}, {16, 16, 216}}, "white"));
        level.add(Entity{{{"classname", "light"}, {"origin", "8 8 180"}, {"_tb_group", "2"}}});
        level.add(Entity{{{"classname", "func_group"},
                          {"_tb_type", "_tb_group"},
                          {"_tb_name", "Loop"},
                          {"_tb_id", "3"},
                          {"_tb_group", "3"}}});
    });
    const QModelIndex group = outlined("light").value(0).parent();
    EXPECT_EQ(group.data().toString(), "Lamp");
    EXPECT_EQ(group.parent().data().toString(), "Upper");
    EXPECT_EQ(outlined("Loop").size(), 1);
    click(outliner(), group);
    EXPECT_EQ(workspace().selectionBounds(), (Box{{0, 0, 174}, {16, 16, 216}}));

    click(inDock<QLineEdit>("outliner"), {60, 8});
    type("GREEN");
    EXPECT_TRUE(outlined("light").empty());
    ASSERT_EQ(outlined("Brush ").size(), 1);
    click(outliner(), outlined("Brush ").front());
    EXPECT_EQ(workspace().selectionBounds().min.x, 512);
}

TEST_F(Panels, CosinesShowAndAcceptDegrees) {
    editCell("projectiles", "Homing", "homing_fov", "60 deg");
    EXPECT_NEAR(homingFov(), 0.5, 1e-9);
    EXPECT_TRUE(cell("projectiles", "Homing", "homing_fov").data().toString().contains("60°"));
    EXPECT_TRUE(detail("homing_fov").data().toString().contains("60°"));
    EXPECT_EQ(action("edit.undo")->text(), "&Undo Set Homing.homing_fov");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(homingFov(), 0.8);
    EXPECT_FALSE(editor->window.isWindowModified());
    press(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_NEAR(homingFov(), 0.5, 1e-9);
}

TEST_F(Panels, ARefusedValueSaysWhyAndChangesNothing) {
    for (const char* text : {"25", "wide"}) {
        editCell("projectiles", "Homing", "homing_fov", text);
        EXPECT_TRUE(note("tables").startsWith("Not changed")) << note("tables").toStdString();
        EXPECT_TRUE(note("tables").contains(text));
    }
    EXPECT_EQ(homingFov(), 0.8);
    EXPECT_FALSE(action("edit.undo")->isEnabled());
}

TEST_F(Panels, AReferenceIsChosenFromItsTable) {
    auto* grid = inDock<QTableView>("tables");
    click(grid, cell("projectiles", "Homing", "impact_damage"));
    press(Qt::Key_F2);
    ASSERT_NE(grid->findChild<QComboBox*>(), nullptr);
    press(Qt::Key_Down);
    EXPECT_EQ(workspace().tables().find<ProjectileRow>("Homing")->impactDamage.name, "BLST");
}

TEST_F(Panels, DetailsEditsNestedLists) {
    context().showCell({"launchers", "Missile Rack", "modes"});
    auto* details = inDock<QTreeView>("details");
    editDetail("modes/1/reload_time", "750");
    EXPECT_EQ(modes()[1].reloadTime, 750);
    click(details, detail("modes").siblingAtColumn(2));
    EXPECT_EQ(modes().size(), 3U);
    click(details, detail("modes/0").siblingAtColumn(2));
    ASSERT_EQ(modes().size(), 2U);
    EXPECT_EQ(modes()[0].reloadTime, 750);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(detail("modes/0/projectile").data().toString(), "Homing");
}

TEST_F(Panels, DetailsEditsAnEntityAndTheLevelRecompiles) {
    openRoom();
    click(outliner(), outlined("monster_ogre").value(0));
    const auto before = context().builds.current();
    editDetail("origin", "128 200 24");
    EXPECT_EQ(monster().get("origin"), "128 200 24");
    waitForBuild();
    EXPECT_NE(context().builds.current(), before);
    EXPECT_EQ(workspace().selectionBounds().centre(), Vec3(128, 200, 24));

    click(inDock<QTreeView>("details"), detail("Add a key…").siblingAtColumn(0));
    type("message");
    press(Qt::Key_Return);
    QApplication::processEvents();
    editDetail("message", "say \"hi");
    EXPECT_TRUE(note("details").contains("quote"));
    editDetail("message", "hi");
    EXPECT_EQ(monster().get("message"), "hi");
    click(inDock<QTreeView>("details"), detail("message").siblingAtColumn(2));
    EXPECT_EQ(monster().properties.size(), 2U);
}

TEST_F(Panels, ALeakIsDrawnThroughWallsAndItsMessageJumpsToTheEntity) {
    openRoom();
    click(viewport(), onScreen({512, 200, 128}));
    press(Qt::Key_Delete);
    waitForBuild();
    const CompiledLevel& level = *context().builds.compiled();
    ASSERT_EQ(level.verdict, Verdict::Leak);

    // From above, the ceiling hides the inside of the room.
    context().view.setCamera(Camera::at({0, 0, 1200}, 0, -89));
    const Vec3 hidden = glm::mix(level.leakTrail[0], level.leakTrail[1], 0.05);
    ASSERT_LT(hidden.x, 512);
    EXPECT_GT(colourAt(hidden).red(), colourAt(hidden).green() + 60);

    const auto leak = std::ranges::find(level.diagnostics, level.leakEntity.value, &Diagnostic::entity);
    ASSERT_NE(leak, level.diagnostics.end());
    clickLogEntry(toQString(leak->message));
    EXPECT_EQ(workspace().selection().entities, std::set{level.leakEntity});
    EXPECT_LT(glm::distance(camera().position, level.leakTrail[0]), 150);

    press(Qt::Key_Z, Qt::ControlModifier);
    waitForBuild();
    EXPECT_EQ(context().builds.compiled()->verdict, Verdict::Sealed);
    EXPECT_TRUE(logged("leak").empty());
}

TEST_F(Panels, LogJumpsToATableCell) {
    ASSERT_TRUE(workspace().setCell({"ships", 1}, "launchers", "Nothing"));
    clickLogEntry("Nothing");
    EXPECT_EQ(inDock<QTableView>("tables")->currentIndex(), cell("ships", "Phoenix", "launchers"));
    EXPECT_EQ(workspace().selectedRow(), (RowAddress{"ships", 1}));
}

TEST_F(Panels, LogShowsTheLineOfAFileThatWouldNotOpen) {
    const auto good = openRoom();
    EXPECT_FALSE(context().open(folder.write("bad.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0 oops )\n}\n}\n")));
    EXPECT_EQ(workspace().level().file, good.string());
    clickLogEntry("bad.map:4");
    const auto* text = editor->window.findChild<QPlainTextEdit*>();
    ASSERT_NE(text, nullptr);
    EXPECT_TRUE(text->textCursor().selectedText().endsWith("( 0 0 oops )"));
}

TEST_F(Panels, ResetLayoutBringsDocksBack) {
    auto* log = editor->window.findChild<QDockWidget*>("log.dock");
    auto* details = editor->window.findChild<QDockWidget*>("details.dock");
    log->close();
    details->setFloating(true);
    action("window.reset")->trigger();
    EXPECT_TRUE(log->isVisible());
    EXPECT_FALSE(details->isFloating());
    EXPECT_EQ(editor->window.dockWidgetArea(details), Qt::RightDockWidgetArea);
}

} // namespace
} // namespace trichord::test
