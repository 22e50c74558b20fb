#include "core/base/files.h"
#include "importers/scenario/scenario_reader.h"
#include "tests/gui/debugger_test.h"

#include <QLineEdit>
#include <QSpinBox>
#include <QTableWidget>

namespace trichord::test {
namespace {

class Sweeping : public DebuggerTest {
public:
    [[nodiscard]] QTableWidget* map() const { return inDock<QTableWidget>("sweep"); }

    void fill(const QString& id, const QString& text) const {
        named<QWidget>(id)->setFocus();
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
        if (QWidget* popup = QApplication::activePopupWidget()) {
            popup->close();
        }
    }

    void pressRun() const {
        named("sweep.run")->setFocus();
        press(Qt::Key_Space);
    }

    void runSweep() const {
        pressRun();
        ASSERT_TRUE(QTest::qWaitFor([this] { return named("sweep.run")->text() == "Run"; }, 300000));
    }

    void openPanel() const {
        bringForward("sweep");
        QApplication::processEvents();
    }
};

TEST_F(Sweeping, ACellEqualsItsSeedsRunOneByOneAndAClickReplaysOne) {
    const auto file = openScenarioInRoom();
    openPanel();
    EXPECT_EQ(named<QComboBox>("sweep.path1")->currentText(), "projectiles.Homing.homing_fov");
    fill("sweep.values1", "10deg:40deg:3");
    fill("sweep.path2", "actors.mark.y");
    fill("sweep.values2", "0,260");
    fill("sweep.seeds", "10");
    fill("sweep.scatter", "90");
    runSweep();
    ASSERT_EQ(map()->columnCount(), 3) << note("sweep").toStdString();
    ASSERT_EQ(map()->rowCount(), 2);

    Diagnostics diagnostics;
    Scenario scenario = readScenario(file, diagnostics).value();
    ASSERT_TRUE(scenario.project.tables.assign("projectiles.Homing.homing_fov=25deg"));
    scenario.actors[0].scatter = {90, 90, 0};
    const auto level = compileForPlay(scenario, diagnostics);
    std::vector<std::uint64_t> hashes;
    std::size_t hits = 0;
    for (scenario.seed = 1; scenario.seed <= 10; ++scenario.seed) {
        const FinishedRun run = runToEnd(scenario, level).value();
        hits += std::ranges::count(run.events, EventKind::Hit, &Event::kind);
        hashes.push_back(run.world.stateHash());
    }
    EXPECT_GT(hits, 0U);
    EXPECT_LT(hits, 10U);
    EXPECT_EQ(map()->item(1, 1)->text(), QString("%1%").arg(hits * 10));

    click(map(), map()->model()->index(1, 1));
    settle();
    EXPECT_TRUE(note("sweep").startsWith(QString("Hit rate %1% (").arg(hits * 10))) << note("sweep").toStdString();
    context().clock.advance(4);
    EXPECT_EQ(replay().world().stateHash(), hashes[0]);
    choose(named<QComboBox>("sweep.seed"), 2);
    settle();
    context().clock.advance(4);
    EXPECT_EQ(replay().world().stateHash(), hashes[2]);

    chooseFile([&] { clickOn(named("sweep.export")); }, folder.path() / "out.csv");
    EXPECT_EQ(std::ranges::count(readFile(folder.path() / "out.csv").value(), '\n'), 7);
    bringForward("tables");
    editCell("ships", "Pyro-GL", "mass", "31");
    EXPECT_TRUE(note("sweep").contains("has changed"));
}

TEST_F(Sweeping, ABadFieldIsRefusedAndALongSweepIsCancelled) {
    openScenarioInRoom();
    openPanel();
    fill("sweep.path1", "projectiles.Homing.nonesuch");
    runSweep();
    EXPECT_TRUE(note("sweep").contains("nonesuch")) << note("sweep").toStdString();

    fill("sweep.path1", "projectiles.Homing.homing_fov");
    fill("sweep.seeds", "5000");
    pressRun();
    EXPECT_EQ(named("sweep.run")->text(), "Cancel");
    pressRun();
    EXPECT_EQ(named("sweep.run")->text(), "Run");
    EXPECT_EQ(map()->rowCount(), 0);
}

TEST_F(Sweeping, TheMatrixHasAWeaponToEachRow) {
    openScenarioInRoom();
    openPanel();
    choose(named<QComboBox>("sweep.kind"), 1);
    fill("sweep.seeds", "1");
    runSweep();
    ASSERT_EQ(map()->rowCount(), workspace().tables().table("launchers")->size()) << note("sweep").toStdString();
    EXPECT_EQ(map()->horizontalHeaderItem(1)->text(), "Hulk");
    click(map(), map()->model()->index(0, 1));
    settle();
    EXPECT_EQ(replay().history().trackNamed("mark")->row, "Hulk");
}

TEST_F(Sweeping, TheEnvelopeIsDrawnInTheLevel) {
    openScenarioInRoom();
    press(Qt::Key_Escape);
    context().view.setCamera(Camera::at({-480, 0, 240}, 0, -20));
    openPanel();
    const QColor ahead = colourAt({40, 30, 128});
    choose(named<QComboBox>("sweep.kind"), 2);
    fill("sweep.spacing", "200");
    runSweep();
    // The room has five points each way. The shooter is at the left of the middle row, and hits only along it.
    ASSERT_EQ(map()->rowCount(), 5) << note("sweep").toStdString();
    EXPECT_EQ(map()->item(2, 3)->text(), "100%");
    EXPECT_EQ(map()->item(0, 1)->text(), "0%");
    EXPECT_NE(colourAt({40, 30, 128}), ahead);

    fill("sweep.spacing", "100");
    runSweep();
    QApplication::processEvents();
    ASSERT_GT(map()->rowCount(), 8);
    const QModelIndex last = map()->model()->index(map()->rowCount() - 1, map()->columnCount() - 1);
    EXPECT_TRUE(map()->viewport()->rect().contains(map()->visualRect(last))) << "a large envelope is shown whole";
    clickOn(named("sweep.forget"));
    EXPECT_EQ(colourAt({40, 30, 128}), ahead);
}

} // namespace
} // namespace trichord::test
