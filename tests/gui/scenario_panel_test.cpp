#include "core/base/files.h"
#include "editor/plugins/scenario/outline_view.h"
#include "importers/scenario/scenario_reader.h"
#include "tests/gui/debugger_test.h"

#include <QAction>
#include <QMessageBox>
#include <QPushButton>

namespace trichord::test {
namespace {

class ScenarioEditing : public DebuggerTest {
public:
    [[nodiscard]] OutlineView* outline() const { return customInDock<OutlineView>("scenario"); }

    [[nodiscard]] QString shown(const std::string& path) const {
        outline()->reveal(path);
        return toQString(outline()->currentLine()->text);
    }

    /// Clicks the line, types, and presses Enter.
    void set(const std::string& path, const QString& text) const {
        outline()->reveal(path);
        ASSERT_EQ(outline()->currentLine()->path, path);
        outline()->clearSelection();
        click(outline(), outline()->currentIndex());
        press(Qt::Key_F2);
        QApplication::processEvents();
        type(text);
        press(Qt::Key_Return);
        settle();
    }

    void answer(const std::function<void()>& cause, QMessageBox::StandardButton button) const {
        withDialog(cause, [&](QDialog& dialog) {
            QTest::mouseClick(static_cast<QMessageBox&>(dialog).button(button), Qt::LeftButton);
        });
    }
};

TEST_F(ScenarioEditing, ANewScenarioIsBuiltJudgedAndSaved) {
    openRoom();
    bringForward("scenario");
    context().view.setCamera(Camera::at({-400, 0, 128}, 0, 0));
    clickOn(named("scenario.create"));
    chooseFromMenu(named("scenario.add"), "Robot Ahead of the Camera");
    EXPECT_EQ(shown("actors.1.position"), "0 0 128");
    set("actors.1.robot", "Hulk");
    set("actors.1.damage", "100");
    set("actors.1.alert", "t");
    chooseFromMenu(named("scenario.add"), "Expect an Event");
    EXPECT_TRUE(shown("expect.0").startsWith("Passed")) << shown("expect.0").toStdString();
    set("expect.0.count", "2 to 3");
    EXPECT_TRUE(shown("expect.0").startsWith("Failed"));
    EXPECT_EQ(shown("expect"), "0 of 1 met");

    workspace().select({{entityOfClass("info_player_start")}, {}});
    chooseFromMenu(named("scenario.add"), "Ship at the Selection");
    set("actors.2.bot", "t");
    set("actors.2.bot.aim_error", "4");
    outline()->reveal("actors.0");
    chooseFromMenu(named("scenario.add"), "Control Cue at the Present Time");
    set("actors.0.controls.1.forward", "1");
    set("actors.0.controls.1.at", "2");
    chooseFile([&] { clickOn(named("scenario.write")); }, folder.path() / "made.json");

    Diagnostics diagnostics;
    const Result<Scenario> saved = readScenario(folder.path() / "made.json", diagnostics);
    ASSERT_TRUE(saved) << describe(saved.error());
    ASSERT_EQ(saved->actors.size(), 3U);
    EXPECT_EQ(saved->actors[1].spawn.row, "Hulk");
    EXPECT_EQ(saved->actors[1].spawn.start, (StartState{100, true, false}));
    EXPECT_EQ(saved->actors[2].spawn.pose.position, Vec3(-384, 0, 64));
    EXPECT_EQ(saved->actors[2].spawn.bot.value().aimError, 4);
    EXPECT_EQ(saved->actors[0].controls.back().at, 2 * kSecond);
    EXPECT_EQ(saved->actors[0].controls.back().controls.forward, 1);
    EXPECT_EQ(saved->expectations.size(), 1U);
    EXPECT_FALSE(workspace().modified());
}

TEST_F(ScenarioEditing, EditsRunAtOnceAreUndoneAndBadOnesAreRefused) {
    openScenarioInRoom();
    set("actors.0.yaw", "23");
    EXPECT_EQ(replay().outcome().hits, 1);
    EXPECT_EQ(debugger().earlier()->outcome().hits, 0);
    set("actors.1.name", "pilot");
    EXPECT_TRUE(note("scenario").contains("an earlier actor is also")) << note("scenario").toStdString();
    EXPECT_EQ(shown("actors.1.name"), "mark");

    outline()->reveal("actors.1");
    press(Qt::Key_Delete);
    settle();
    EXPECT_EQ(replay().actors().size(), 1U);
    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(replay().actors().size(), 2U);
    EXPECT_EQ(replay().outcome().hits, 0);
    EXPECT_FALSE(named("scenario.write")->isEnabled());
    clickOn(named("scenario.redo"));
    settle();
    EXPECT_EQ(replay().outcome().hits, 1);
}

TEST_F(ScenarioEditing, EditsAreNotLostWithoutAPrompt) {
    folder.write("b.json", R"({"level": "room.map", "seconds": 1, "actors": []})");
    folder.write("other.json", R"({"colour": "blue"})");
    const auto file = openScenarioInRoom();
    auto* files = named<QComboBox>("scenario.files");
    EXPECT_EQ(files->count(), 2);
    set("actors.0.yaw", "23");

    answer([&] { editor->window.close(); }, QMessageBox::Cancel);
    EXPECT_TRUE(editor->window.isVisible());
    files->setFocus();
    answer([&] { press(Qt::Key_Down); }, QMessageBox::Cancel);
    EXPECT_EQ(debugger().title(), "a");
    EXPECT_EQ(files->currentText(), "a *");
    files->setFocus();
    answer([&] { press(Qt::Key_Down); }, QMessageBox::Save);
    settle();
    EXPECT_EQ(debugger().title(), "b");
    EXPECT_NE(readFile(file)->find(R"("yaw": 23)"), std::string::npos);
    EXPECT_NE(readFile(file)->find("10deg"), std::string::npos);
}

TEST_F(ScenarioEditing, ARenamedRowIsFollowed) {
    openScenarioInRoom();
    editCell("robots", "Drone", "Name", "Wasp");
    settle();
    EXPECT_EQ(shown("actors.1.robot"), "Wasp");
    EXPECT_EQ(replay().history().trackNamed("mark")->row, "Wasp");
    workspace().document().undo();
    settle();
    EXPECT_EQ(shown("actors.1.robot"), "Drone");
}

TEST_F(ScenarioEditing, AnAircraftAddedAtTheCameraIsTheSelectedRowInFlight) {
    openRoom();
    workspace().selectRow({"aircraft", 2});
    bringForward("scenario");
    clickOn(named("scenario.create"));
    context().view.setCamera(Camera::at({-300, 100, 128}, 0, 0));
    chooseFromMenu(named("scenario.add"), "Aircraft at the Camera");
    EXPECT_EQ(shown("actors.1.aircraft"), "Trainer");
    EXPECT_EQ(shown("actors.1.position"), "-300 100 128");
    EXPECT_GT(shown("actors.1.airspeed").toDouble(), 47) << "above its stall";
}

} // namespace
} // namespace trichord::test
