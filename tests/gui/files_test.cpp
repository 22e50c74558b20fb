#include "core/base/files.h"
#include "core/document/level_edits.h"
#include "core/model/project_settings.h"
#include "importers/recovery/recovery.h"
#include "importers/starter/starter_project.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>
#include <QTest>

namespace trichord::test {
namespace {

namespace fs = std::filesystem;

class Files : public EditorTest {
public:
    static constexpr int kPatience = 120000;

    void TearDown() override {
        editor.reset();
        fs::remove_all(autosaves());
    }

    static fs::path autosaves() {
        const fs::path data = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString();
        if (!data.string().starts_with(fs::temp_directory_path().string())) {
            throw std::runtime_error("this would be the user's own folder: " + data.string());
        }
        return data / "autosave";
    }
    /// The first folder that holds unsaved work.
    static fs::path keptWork() {
        std::error_code absent;
        for (const auto& entry : fs::directory_iterator(autosaves(), absent)) {
            if (holdsRecovery(entry.path())) {
                return entry.path();
            }
        }
        return {};
    }

    [[nodiscard]] QWidget* named(const QString& name) const { return editor->window.findChild<QWidget*>(name); }
    void push(QWidget* button) const {
        QApplication::processEvents();
        click(button, button->rect().center());
    }
    [[nodiscard]] QString awaitNotice(const QString& id) const {
        const bool shown = QTest::qWaitFor([&] { return named("notice." + id) != nullptr; }, kPatience);
        return shown && named("notice." + id)->isVisible() ? named("notice." + id)->findChild<QLabel*>("text")->text()
                                                           : "";
    }
    void answer(const QString& id, const QString& button) const {
        push(named("notice." + id)->findChild<QWidget*>(button));
    }
    static void enter(QDialog& dialog, const QString& text) {
        auto* line = dialog.findChild<QLineEdit*>();
        line->selectAll();
        QTest::keyClicks(line, text);
        QTest::keyClick(line, Qt::Key_Return);
    }
    void autosaveEverySecond() const {
        withDialog([&] { action("file.autosave")->trigger(); }, [](QDialog& dialog) { enter(dialog, "1"); });
    }
    void addLight() const {
        must(workspace().document().edit("Add light", [](Project& draft) {
            return addEntity(draft.level, "light", {0, 0, 100}).map([](EntityId) {});
        }));
    }
    [[nodiscard]] static double shipMass(const Project& project) {
        return must(project.tables.table("ships")->get(0, "mass")).as<double>();
    }
};

TEST_F(Files, EachTemplateMakesAProjectAndRecentOnesReopen) {
    for (const QString id : {"solid", "quake", "mine"}) {
        ASSERT_TRUE(named("start")->isVisible());
        withDialog([&] { push(named("start." + id)); },
                   [&](QDialog& dialog) { enter(dialog, toQString(folder.path().string()) + '/' + id); });
        EXPECT_FALSE(named("start")->isVisible());
        EXPECT_EQ(fs::path(workspace().project().settings->folder).filename(), id.toStdString());
        const Level& level = workspace().level();
        EXPECT_EQ(level.entities.find(level.worldspawn())->get("_background"), id == "quake" ? "" : "solid");
        EXPECT_EQ(std::min<std::size_t>(level.brushes.size(), 7), id == "solid" ? 0U : (id == "quake" ? 6U : 7U));
        press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
    }
    auto* recent = inDock<QListWidget>("start");
    ASSERT_EQ(recent->count(), 3);
    click(recent, recent->model()->index(1, 0));
    EXPECT_EQ(workspace().level().brushes.size(), 6U);
    waitForBuild();
    EXPECT_EQ(context().builds.compiled()->verdict, Verdict::Sealed);
}

TEST_F(Files, LevelsAreAddedSwitchedAndChosenToStartWith) {
    must(createProject(folder.path()));
    open(folder.path());
    withDialog([&] { press(Qt::Key_N, Qt::ControlModifier); },
               [](QDialog& dialog) {
                   enter(dialog, "start");
                   EXPECT_TRUE(dialog.findChild<QLabel*>("refusal")->text().contains("already"));
                   enter(dialog, "depths");
               });
    EXPECT_EQ(workspace().title(), "depths.map");
    withDialog([&] { press(Qt::Key_L, Qt::ControlModifier); },
               [](QDialog& dialog) {
                   QTest::mouseClick(dialog.findChild<QPushButton*>("first"), Qt::LeftButton);
                   QTest::keyClick(&dialog, Qt::Key_Escape);
               });
    addLight();

    // Switching asks about the unsaved work.
    QTimer prompt;
    prompt.callOnTimeout([] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
            QTest::mouseClick(box->button(QMessageBox::Save), Qt::LeftButton);
        }
    });
    prompt.start(1);
    withDialog([&] { press(Qt::Key_L, Qt::ControlModifier); },
               [](QDialog& dialog) {
                   auto* list = dialog.findChild<QListWidget*>();
                   EXPECT_EQ(list->count(), 2);
                   QTest::keyClick(list, Qt::Key_End);
                   QTest::keyClick(list, Qt::Key_Return);
               });
    EXPECT_EQ(workspace().title(), "start.map");
    open(folder.path());
    EXPECT_EQ(workspace().title(), "depths.map");
    EXPECT_TRUE(entityOfClass("light"));
}

TEST_F(Files, HistoryGoesBackAndForwardByClicks) {
    openRoom();
    const std::size_t before = workspace().level().entities.size();
    action("edit.history")->trigger();
    for (int step = 0; step < 3; ++step) {
        addLight();
    }
    auto* list = inDock<QListView>("history");
    EXPECT_EQ(list->currentIndex().row(), 3);
    click(list, list->model()->index(0, 0));
    EXPECT_FALSE(workspace().modified());
    click(list, list->model()->index(2, 0));
    EXPECT_EQ(workspace().level().entities.size(), before + 2);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(list->currentIndex().row(), 1);
    EXPECT_EQ(list->model()->index(3, 0).data().toString(), "Add light");
}

TEST_F(Files, ALevelChangedOnDiskIsReloadedOnRequestAndUndoReturnsOurs) {
    const fs::path path = openRoom();
    addLight();
    const std::string theirs = must(readFile(path)) + "{\n\"classname\" \"item_health\"\n\"origin\" \"0 64 32\"\n}\n";
    must(writeFileAtomically(path, theirs));
    ASSERT_TRUE(awaitNotice("changed").contains("unsaved edits"));
    answer("changed", "Reload");
    EXPECT_TRUE(entityOfClass("item_health"));
    EXPECT_FALSE(entityOfClass("light"));
    EXPECT_FALSE(workspace().modified());
    EXPECT_EQ(must(editor->core.formats().formatLevel(workspace().level(), path)), theirs);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(entityOfClass("light"));

    must(writeFileAtomically(path, theirs + "// more\n"));
    ASSERT_FALSE(awaitNotice("changed").isEmpty());
    answer("changed", "Keep Mine");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_EQ(must(readFile(folder.path() / "room.changed-elsewhere-1.map")), theirs + "// more\n");
}

TEST_F(Files, AutosaveShowsAFailureGoesOnPastStrayFilesAndEndsWithASave) {
    fs::create_directories(autosaves().parent_path());
    must(writeFileAtomically(autosaves(), "a file where the folder should be"));
    openRoom();
    autosaveEverySecond();
    addLight();
    EXPECT_TRUE(awaitNotice("autosave").contains("Autosave failed"));

    fs::remove(autosaves());
    fs::create_directories(autosaves() / "stray folder");
    must(writeFileAtomically(autosaves() / "room.map.bak", "stray"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !keptWork().empty() && named("notice.autosave") == nullptr; }, kPatience));
    // A second editor leaves the work of one that is running alone.
    EXPECT_EQ(Editor().window.findChild<QWidget*>("notice.recovery"), nullptr);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(QTest::qWaitFor([&] { return keptWork().empty(); }, kPatience));
}

TEST_F(Files, WorkOnALevelThatIsGoneIsRecoveredUnderANewName) {
    const fs::path path = openRoom();
    addLight();
    must(writeRecovery(autosaves() / "crashed", workspace().project(), workspace().savedProject()));
    fs::remove(path);
    start();
    ASSERT_TRUE(awaitNotice("recovery").contains("room.map"));
    chooseFile([&] { answer("recovery", "Recover"); }, folder.path() / "found.map");
    EXPECT_EQ(workspace().title(), "found.map");
    EXPECT_TRUE(entityOfClass("light"));
}

TEST_F(Files, AnEditorKilledInMidDragLosesOnlyWhatCameAfterItsLastAutosave) {
    editor.reset();
    must(createProject(folder.path() / "game", LevelTemplate::QuakeRoom));
    const std::string original = must(readFile(folder.path() / "game/levels/start.map"));
    folder.write("plugins/restless.plugin.json",
                 R"({"name": "restless", "version": "1", "api_version": 1, "editor": ")" RESTLESS_EDITOR "\"}");
    QSettings().setValue("autosave/seconds", 1);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TRICHORD_PLUGIN_PATH", toQString((folder.path() / "plugins").string()));
    QProcess victim;
    victim.setProcessEnvironment(environment);
    victim.start(toQString((binDir() / "trichord-editor").string()), {toQString((folder.path() / "game").string())});
    // Its steps come at most 20 to the second, so an interval is measured in them, whatever the machine's load.
    constexpr int kStepsInAnInterval = 20;
    QByteArray steps;
    std::set<double> kept;
    ASSERT_TRUE(QTest::qWaitFor(
        [&] {
            steps += victim.readAllStandardOutput();
            const Result<Project> now = applyRecovery(keptWork(), {});
            return now && kept.insert(shipMass(*now)).second && kept.size() == 2;
        },
        kPatience));
    victim.kill();
    ASSERT_TRUE(victim.waitForFinished(kPatience));
    EXPECT_EQ(victim.exitStatus(), QProcess::CrashExit);
    const int lastStep = (steps + victim.readAllStandardOutput()).trimmed().split('\n').back().toInt();

    start();
    ASSERT_TRUE(awaitNotice("recovery").contains("start.map"));
    answer("recovery", "Recover");
    const Level& level = workspace().level();
    const double step = level.entities.find(level.worldspawn())->number("step").value();
    EXPECT_EQ(shipMass(workspace().project()), 1000 + step);
    EXPECT_GE(1000 + step, *kept.rbegin());
    EXPECT_LE(lastStep - step, kStepsInAnInterval + 2);
    EXPECT_TRUE(workspace().modified());
    EXPECT_EQ(must(readFile(level.file)), original);
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_CONTAINS(must(readFile(workspace().level().file)), "\"step\"");
    EXPECT_TRUE(QTest::qWaitFor([&] { return keptWork().empty(); }, kPatience));
}

} // namespace
} // namespace trichord::test
