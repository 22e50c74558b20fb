#include "core/base/files.h"
#include "core/model/weapon_rows.h"
#include "editor/api/headless/plugin_files.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QAbstractButton>
#include <QAction>
#include <QDockWidget>
#include <QMessageBox>
#include <QProcess>
#include <QProgressBar>
#include <QTableView>
#include <QTest>

#include <future>

namespace trichord::test {
namespace {

class Shell : public EditorTest {
public:
    void moveMonster() const {
        workspace().select({{entityOfClass("monster_ogre")}, {}});
        editDetail("origin", "0 64 24");
    }

    void answerPrompt(const std::function<void()>& cause, QMessageBox::StandardButton answer) const {
        withDialog(cause, [&](QDialog& dialog) { static_cast<QMessageBox&>(dialog).button(answer)->click(); });
    }

    static int runEditor(const QStringList& arguments) {
        return QProcess::execute(toQString((binDir() / "trichord-editor").string()), arguments);
    }
};

TEST_F(Shell, SavedWorkReopens) {
    const auto path = openRoom();
    moveMonster();
    // Saving takes a value that is still being typed.
    click(inDock<QTableView>("tables"), cell("projectiles", "Homing", "speed"));
    type("77");
    EXPECT_TRUE(editor->window.isWindowModified());
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(editor->window.isWindowModified());

    start();
    chooseFile([&] { press(Qt::Key_O, Qt::ControlModifier); }, path);
    EXPECT_EQ(workspace().level().entities.find(entityOfClass("monster_ogre"))->get("origin"), "0 64 24");
    EXPECT_EQ(workspace().tables().find<ProjectileRow>("Homing")->speed, 77);
}

TEST_F(Shell, SaveAsLeavesTheOriginalAlone) {
    const auto path = openRoom();
    const std::string original = readFile(path).value();
    moveMonster();
    chooseFile([&] { press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); }, folder.path() / "copy");
    EXPECT_EQ(readFile(path).value(), original);
    EXPECT_NE(readFile(folder.path() / "copy.map").value().find("0 64 24"), std::string::npos);
    EXPECT_TRUE(editor->window.windowTitle().startsWith("copy.map"));
}

TEST_F(Shell, SavingInAnotherFolderKeepsTheWadsWithinReach) {
    const auto path = openRoom();
    const auto wad = path.parent_path() / "mine.wad";
    folder.write(wad, "");
    const EntityId world = workspace().level().worldspawn();
    ASSERT_TRUE(workspace().editEntity(world, "Set wad", [](Entity& entity) -> Result<> {
        entity.set("wad", "mine.wad");
        return {};
    }));
    TempDir elsewhere;
    ASSERT_TRUE(workspace().save(elsewhere.path() / "copy.map"));
    const std::string_view written = workspace().level().entities.find(world)->get("wad");
    EXPECT_EQ((elsewhere.path() / written).lexically_normal(), wad);
    EXPECT_NE(readFile(elsewhere.path() / "copy.map").value().find(written), std::string::npos);
}

TEST_F(Shell, ClosingAsksAboutUnsavedWorkAndStaysOpenIfSavingFails) {
    const auto path = openRoom();
    moveMonster();
    answerPrompt([&] { EXPECT_FALSE(editor->window.close()); }, QMessageBox::Cancel);

    std::filesystem::remove(path);
    folder.write("room.map/obstacle", "");
    answerPrompt([&] { press(Qt::Key_S, Qt::ControlModifier); }, QMessageBox::Ok);
    EXPECT_TRUE(editor->window.isWindowModified());

    std::filesystem::remove_all(path);
    answerPrompt([&] { EXPECT_TRUE(editor->window.close()); }, QMessageBox::Save);
    EXPECT_NE(readFile(path).value().find("0 64 24"), std::string::npos);
}

TEST_F(Shell, CancelStopsTheWorkAndKeepsTheLastBuildOnScreen) {
    openRoom();
    const auto build = context().builds.current();
    const QImage before = picture();
    // Work that ends only when it is cancelled.
    std::promise<void> stopped;
    context().builds.job.start([&](const Progress& progress) -> std::function<void()> {
        progress.report("tree", 0.5);
        while (!progress.cancelled()) {
            std::this_thread::yield();
        }
        stopped.set_value();
        return [] { ADD_FAILURE() << "a cancelled job delivered its result"; };
    });
    const auto* bar = inDock<QProgressBar>("build");
    ASSERT_TRUE(QTest::qWaitFor([&] { return bar->value() == 50; }, 60000));
    EXPECT_TRUE(bar->isVisible());
    EXPECT_TRUE(isGreen(colourAt({512, 200, 128})));
    click(inDock<QAbstractButton>("build"), {5, 5});
    stopped.get_future().wait();
    EXPECT_FALSE(bar->isVisible());

    action("build.compile")->trigger();
    action("build.cancel")->trigger();
    EXPECT_EQ(differingPixels(picture(), before), 0);
    EXPECT_EQ(context().builds.current(), build);
}

TEST_F(Shell, OnlyTheNewestSnapshotIsBuilt) {
    openRoom();
    int builds = 0;
    const Registration counting = context().builds.currentChanged.connect(
        [&] { builds += context().builds.current()->stage == BuildStage::Faces ? 1 : 0; });
    for (const char* angle : {"10", "20", "30"}) {
        ASSERT_TRUE(workspace().editEntity(entityOfClass("monster_ogre"), "Turn", [&](Entity& entity) {
            entity.set("angle", angle);
            return Result<>();
        }));
    }
    waitForBuild();
    EXPECT_EQ(builds, 1);
    EXPECT_TRUE(context().builds.current()->level.entities.sharesAllWith(workspace().level().entities));
}

TEST_F(Shell, APluginLibraryExtendsTheEditorAndABrokenOneIsSkipped) {
    folder.write("sample.plugin.json", R"({"name": "sample", "version": "1.0", "api_version": 1,
        "dependencies": ["viewport"], "core": ")" CORE_HALF R"(", "editor": ")" EDITOR_HALF "\"}");
    folder.write("broken.plugin.json", R"({"name": "broken", "version": "1", "api_version": 1, "editor": "no.so"})");
    Diagnostics diagnostics;
    start(findPlugins({folder.path()}, diagnostics));
    EXPECT_EQ(logged("\"broken\" was skipped").size(), 1);

    EXPECT_TRUE(editor->window.findChild<QDockWidget*>("sample.dock")->isVisible());
    EXPECT_NE(editor->window.findChild<QLabel*>("sample.section"), nullptr);
    EXPECT_EQ(picture().pixelColor(10, 10), QColor(Qt::cyan));
    press(Qt::Key_F7);
    EXPECT_EQ(context().mode()->id, "sample");
    EXPECT_TRUE(context().open(folder.write("level.stub", "")));
}

TEST_F(Shell, DroppingAHandleUnregisters) {
    {
        const Registration mode = context().modes.add({.id = "brief"});
        const Registration dock = context().docks.add({.id = "brief", .create = [] { return new QLabel; }});
        const Registration item = context().actions.add({.id = "brief.run", .menu = "Brief", .run = [] {}});
        context().activateMode("brief");
        EXPECT_EQ(context().mode()->id, "brief");
        EXPECT_NE(action("brief.run"), nullptr);
    }
    EXPECT_EQ(context().mode()->id, "select");
    EXPECT_EQ(action("brief.run"), nullptr);
    EXPECT_EQ(editor->window.findChild<QWidget*>("brief"), nullptr);
}

TEST_F(Shell, TheProgramTakesScreenshotsAndReportsFaults) {
    const QString level = toQString(openRoom().string());
    const QString scenario = toQString(folder
                                           .write("back.json", R"({"version": 1, "level": "room.map", "actors": [
        {"ship": "Pyro-GL", "position": [0, 0, 128], "yaw": 180, "controls": [{"at": 0, "forward": 1}]}]})")
                                           .string());
    const QString out = toQString((folder.path() / "shot.png").string());
    ASSERT_EQ(runEditor({level, "--screenshot", out}), 0);
    EXPECT_GT(countPixels(QImage(out), isGreen), 20000);
    // The ship has its back to the green wall.
    ASSERT_EQ(runEditor({"--scenario", scenario, "--at", "0.5", "--screenshot", out}), 0);
    EXPECT_LT(countPixels(QImage(out), isGreen), 2000);
    EXPECT_GT(countPixels(QImage(out), isRed), 20000);

    EXPECT_EQ(runEditor({level + ".absent", "--screenshot", out}), 1);
    EXPECT_EQ(runEditor({"--at", "soon"}), 2);
}

TEST_F(Shell, TheProgramSaysPlainlyWhatItLacksToStart) {
    const auto errorsWith = [&](QStringList environment) {
        QProcess program;
        program.start("env", environment << toQString((binDir() / "trichord-editor").string()) << "--screenshot"
                                         << toQString((folder.path() / "shot.png").string()));
        EXPECT_TRUE(program.waitForFinished(-1));
        EXPECT_EQ(program.exitStatus(), QProcess::NormalExit);
        EXPECT_EQ(program.exitCode(), 1);
        return program.readAllStandardError().toStdString();
    };
    EXPECT_CONTAINS(errorsWith({"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM="}), "needs a display");
    EXPECT_CONTAINS(errorsWith({"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM=xcb"}), "cannot open the display");
    EXPECT_CONTAINS(errorsWith({"MESA_GL_VERSION_OVERRIDE=2.1"}), "needs OpenGL 3.3");
}

} // namespace
} // namespace trichord::test
