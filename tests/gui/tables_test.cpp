#include "core/base/files.h"
#include "core/model/project_settings.h"
#include "editor/api/field_editing.h"
#include "editor/api/field_scrubber.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>
#include <QTest>
#include <QTreeWidget>

namespace trichord::test {
namespace {

class TableEditor : public EditorTest {
public:
    void SetUp() override {
        EditorTest::SetUp();
        context().showCell({"ships", "Pyro-GL", "mass"});
    }

    [[nodiscard]] QTableView* grid() const { return inDock<QTableView>("tables"); }
    [[nodiscard]] QTreeView* details() const { return inDock<QTreeView>("details"); }
    [[nodiscard]] const Table& ships() const { return *workspace().tables().table("ships"); }
    [[nodiscard]] std::shared_ptr<const ShipRow> ship(const char* name) const {
        return workspace().tables().find<ShipRow>(name);
    }
    /// Of the first three ships.
    [[nodiscard]] ValueList column(const char* field) const {
        return {must(ships().get(0, field)), must(ships().get(1, field)), must(ships().get(2, field))};
    }
    [[nodiscard]] QString nameOnLine(int line) const { return grid()->model()->index(line, 0).data().toString(); }

    void selectThree(const char* field) const {
        click(grid(), cell("ships", "Pyro-GL", field));
        click(grid(), cell("ships", "Magnum-AHT", field), Qt::ShiftModifier);
    }
    void enter(const QString& text) const {
        type(text);
        press(Qt::Key_Return);
        QApplication::processEvents();
    }
    void drag(QAbstractItemView* view, const QModelIndex& index, int pixels, bool escape = false) const {
        view->scrollTo(index);
        const QPoint from = view->viewport()->mapTo(&editor->window, view->visualRect(index).center());
        QWindow* window = editor->window.windowHandle();
        // The delay keeps it from being a double click.
        QTest::mousePress(window, Qt::LeftButton, {}, from, 1000);
        QTest::mouseMove(window, from + QPoint(pixels / 2, 0));
        QTest::mouseMove(window, from + QPoint(pixels, 1));
        if (escape) {
            press(Qt::Key_Escape);
        }
        QTest::mouseRelease(window, Qt::LeftButton, {}, from + QPoint(pixels, 1));
    }
    void undo() const { press(Qt::Key_Z, Qt::ControlModifier); }
};

TEST_F(TableEditor, TypingGoesToEverySelectedRowAndIsMarkedUntilUndone) {
    selectThree("mass");
    EXPECT_EQ(detail("mass").data().toString(), "Multiple values");
    enter("50");
    EXPECT_EQ(column("mass"), (ValueList{50.0, 50.0, 50.0}));
    EXPECT_TRUE(cell("ships", "Phoenix", "mass").data(kChangedRole).toBool());
    EXPECT_FALSE(cell("ships", "Phoenix", "drag").data(kChangedRole).toBool());
    editDetail("drag", "7");
    EXPECT_EQ(column("drag"), (ValueList{7.0, 7.0, 7.0}));
    undo();
    undo();
    EXPECT_FALSE(workspace().modified());
    EXPECT_FALSE(cell("ships", "Phoenix", "mass").data(kChangedRole).toBool());
}

TEST_F(TableEditor, DraggingScrubsAsOneStepAndEscapeTakesItBack) {
    selectThree("mass");
    drag(grid(), cell("ships", "Phoenix", "mass"), 40);
    EXPECT_EQ(column("mass"), (ValueList{34.0, 28.0, 38.0}));
    undo();
    EXPECT_FALSE(workspace().modified());
    click(grid(), cell("ships", "Phoenix", "drag"));
    drag(grid(), cell("ships", "Phoenix", "drag"), 40, true);
    EXPECT_FALSE(workspace().modified());
    drag(details(), detail("drag"), -30);
    EXPECT_EQ(ship("Phoenix")->drag, 77);

    const Field& cone = *ProjectileRow::schema().find("homing_fov");
    EXPECT_EQ(scrubbedValue(cone, 0.5, 120), Value(0.0));
    EXPECT_EQ(scrubbedValue(cone, 0.5, -4000), Value(1.0));
}

TEST_F(TableEditor, CellsGoToASpreadsheetAndBack) {
    selectThree("mass");
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(QApplication::clipboard()->text(), "mass\n30\n24\n34\n");
    QApplication::clipboard()->setText("1,5\t10\r\n2,5\t20\r\n");
    click(grid(), cell("ships", "Phoenix", "mass"));
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_EQ(column("mass"), (ValueList{30.0, 1.5, 2.5}));
    EXPECT_EQ(column("drag"), (ValueList{90.0, 10.0, 20.0}));
    undo();

    QApplication::clipboard()->setText("1\nheavy\n");
    press(Qt::Key_V, Qt::ControlModifier);
    EXPECT_TRUE(note("tables").contains("Magnum-AHT\": mass: expected a number")) << note("tables").toStdString();
    EXPECT_FALSE(workspace().modified());

    click(grid(), grid()->model()->index(grid()->model()->rowCount() - 1, 0));
    QApplication::clipboard()->setText("Name\tDrag\n" + nameOnLine(grid()->currentIndex().row()) + "\t1\nTug\t2\n");
    press(Qt::Key_V, Qt::ControlModifier);
    ASSERT_TRUE(ship("Tug"));
    EXPECT_EQ(ship("Tug")->drag, 2);
}

TEST_F(TableEditor, FillDownFollowsTheSortedAndFilteredLines) {
    press(Qt::Key_F, Qt::ControlModifier);
    enter("mass>23 mass<31 drag<91 drag>79");
    QHeaderView* header = grid()->horizontalHeader();
    const int mass = cell("ships", "Phoenix", "mass").column();
    click(header->viewport(), {header->sectionViewportPosition(mass) + 20, 12});
    ASSERT_EQ(nameOnLine(0), "Phoenix");
    click(grid(), grid()->model()->index(0, mass));
    click(grid(), grid()->model()->index(grid()->model()->rowCount() - 1, mass), Qt::ShiftModifier);
    press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_EQ(column("mass"), (ValueList{24.0, 24.0, 34.0}));
    undo();
    EXPECT_FALSE(workspace().modified());
}

TEST_F(TableEditor, RowsAreAddedDuplicatedAndDeleted) {
    const std::size_t before = ships().size();
    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(nameOnLine(1), "Pyro-GL2");
    EXPECT_EQ(workspace().selectedRow(), (RowAddress{"ships", 1}));
    press(Qt::Key_Insert);
    enter("Tug");
    EXPECT_EQ(ships().indexOf("Tug"), before + 1);
    press(Qt::Key_Delete);
    EXPECT_EQ(ships().size(), before + 1);
}

TEST_F(TableEditor, NamesStayInViewAndRenamingReachesTheirUsers) {
    folder.write("scenarios/s.json", R"({"actors": [{"ship": "Phoenix"}]})");
    open(folder.write("project.json", R"({"rules": {"player_ship": "Phoenix"}})"));
    context().showCell({"ships", "Pyro-GL", "color"});
    grid()->horizontalScrollBar()->setValue(grid()->horizontalScrollBar()->maximum());
    ASSERT_GT(grid()->horizontalScrollBar()->value(), 0);
    click(grid()->viewport(), {20, grid()->visualRect(cell("ships", "Phoenix", "mass")).center().y()});
    enter("Swift");
    EXPECT_EQ(workspace().project().settings->rules.playerShip.name, "Swift");
    EXPECT_TRUE(detail("rules.player_ship").isValid());
    EXPECT_TRUE(detail("s.json:1 › actors.0.ship").isValid());
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_CONTAINS(must(readFile(folder.path() / "scenarios/s.json")), "Swift");
    undo();
    EXPECT_TRUE(ship("Phoenix"));

    context().showCell({"projectiles", "Concussion", "speed"});
    click(details(), detail("launchers › Missile Rack › modes.1.projectile").siblingAtColumn(0));
    EXPECT_EQ(workspace().selectedRow(), (RowAddress{"launchers", 0}));
    click(details(), detail("modes/1").siblingAtColumn(3));
    EXPECT_EQ(detail("modes/0/projectile").data().toString(), "Concussion");
}

TEST_F(TableEditor, ANewWeaponSharesNoProjectileWithItsOriginal) {
    context().showCell({"launchers", "Missile Rack", "modes"});
    action("table.weapon")->trigger();
    enter("Mine Own");
    const auto copy = workspace().tables().find<LauncherRow>("Mine Own");
    ASSERT_TRUE(copy);
    EXPECT_NE(copy->modes.at(0).projectile.name, "Homing");
    undo();
    undo();
    EXPECT_FALSE(workspace().modified());
}

TEST_F(TableEditor, ADanglingReferenceIsShownAtOnce) {
    editCell("ships", "Phoenix", "launchers", "Nothing");
    const QModelIndex bad = cell("ships", "Phoenix", "launchers");
    EXPECT_TRUE(bad.data(Qt::BackgroundRole).isValid());
    EXPECT_TRUE(note("tables").contains("no row \"Nothing\""));
    EXPECT_FALSE(cell("ships", "Phoenix", "mass").data(Qt::BackgroundRole).isValid());
}

TEST_F(TableEditor, AnImportIsPreviewedAndAppliedWholeOrNotAtAll) {
    const auto import = [&](const std::filesystem::path& file, const std::function<void(QDialog&)>& answer) {
        QTimer waiting;
        QObject::connect(&waiting, &QTimer::timeout, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            if (dialog != nullptr && dialog->findChild<QPushButton*>("import") != nullptr) {
                waiting.stop();
                answer(*dialog);
            }
        });
        waiting.start(20);
        chooseFile([&] { action("table.import")->trigger(); }, file);
    };
    const auto accept = [&](QDialog& dialog) { click(dialog.findChild<QPushButton*>("import"), {10, 10}); };
    import(folder.write("bad.csv", "Name;mass\nPhoenix;1\nTug;heavy\n"), [&](QDialog& dialog) {
        EXPECT_TRUE(dialog.findChild<QLabel*>("summary")->text().contains("Line 3"));
        EXPECT_FALSE(dialog.findChild<QPushButton*>("import")->isEnabled());
        dialog.reject();
    });
    import(folder.write("good.csv", "Name;mass\nPhoenix;1,5\nTug;2\n"), [&](QDialog& dialog) {
        const QTreeWidgetItem* first = dialog.findChild<QTreeWidget*>()->topLevelItem(0);
        EXPECT_EQ(first->text(0) + first->text(1) + first->text(2) + ">" + first->text(3), "Phoenixmass24>1.5");
        EXPECT_FALSE(workspace().modified());
        accept(dialog);
    });
    EXPECT_EQ(ship("Phoenix")->mass, 1.5);
    EXPECT_TRUE(ship("Tug"));
    workspace().document().undo();
    EXPECT_FALSE(workspace().modified());

    import(folder.write("Loot.csv", "id,Worth,Parts\nsword,1.50,\"((Id=a,N=1))\"\n"), accept);
    editor->window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&editor->window));
    click(grid(), grid()->model()->index(0, 1));
    EXPECT_EQ(grid()->currentIndex().data().toString(), "1.50");
    editDetail("Parts/0/N", "2");
    EXPECT_EQ(grid()->model()->index(0, 2).data().toString(), "((Id=a,N=2))");
}

TEST_F(TableEditor, AFileThatChangesIsMergedWithUnsavedEdits) {
    const auto file = folder.write("ships.json", "[]");
    open(folder.write("project.json", R"({"tables": ["ships.json"]})"));
    must(writeFileAtomically(file, R"([{"Name": "Phoenix", "drag": 1}])"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return ship("Phoenix")->drag == 1; }, 60000));
    EXPECT_FALSE(workspace().modified());
    editCell("ships", "Phoenix", "mass", "5");
    must(writeFileAtomically(file, R"([{"Name": "Phoenix", "drag": 2, "mass": 6}])"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return ship("Phoenix")->drag == 2; }, 60000));
    EXPECT_EQ(ship("Phoenix")->mass, 5);
    EXPECT_EQ(logged("your unsaved edit stands").size(), 1);
}

} // namespace
} // namespace trichord::test
