#include "core/base/files.h"
#include "core/model/brush_geometry.h"
#include "core/sim/world.h"
#include "tests/gui/editor_test.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QProcess>
#include <QProgressBar>
#include <QTabBar>
#include <QTest>

namespace trichord::test {
namespace {

const Box kCrate{{-64, 96, 0}, {0, 160, 64}};
const Vec3 kOnCrate(-64, 128, 32);

class LiveBuild : public EditorTest {
public:
    std::filesystem::path openLitRoom() {
        return openRoom([](Level& level) {
            Entity world = *level.entities.find(level.worldspawn());
            world.set("_bounce", "1");
            level.entities.set(level.worldspawn(), world);
            level.add(boxBrush(level.worldspawn(), kCrate, "white"));
            level.add(
                Entity{{{"classname", "light"}, {"origin", "-200 0 200"}, {"light", "900"}, {"_color", "1 0.9 0.7"}}});
        });
    }

    [[nodiscard]] const Build& build() const { return *context().builds.current(); }

    void showPanel() const {
        QApplication::processEvents();
        for (QTabBar* tabs : editor->window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
            if (tabs->isVisible() && tabs->tabText(1) == "Build") {
                click(tabs, tabs->tabRect(1).center());
            }
        }
        ASSERT_FALSE(editor->window.findChild<QComboBox*>("build/vis")->visibleRegion().isEmpty());
    }

    void chooseQuality(const char* choice, const QString& name) const {
        auto* box = editor->window.findChild<QComboBox*>(choice);
        box->setFocus();
        press(Qt::Key_Home);
        for (int step = 0; step < box->findText(name); ++step) {
            press(Qt::Key_Down);
        }
        ASSERT_EQ(box->currentText(), name);
    }

    void expectWrittenAsCompiled(const std::filesystem::path& map, const QStringList& options) const {
        context().log.clear();
        press(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
        ASSERT_TRUE(QTest::qWaitFor([&] { return !logged("Wrote").empty(); }, 60000));
        const QStringList words{"compile", toQString(map.string()), "-o",
                                toQString((folder.path() / "cli.bsp").string())};
        ASSERT_EQ(QProcess::execute(toQString((binDir() / "trichord").string()), words + options), 0);
        for (const std::string extension : {".bsp", ".lit", ".prt"}) {
            EXPECT_TRUE(readFile(folder.path() / ("room" + extension)).value() ==
                        readFile(folder.path() / ("cli" + extension)).value())
                << extension;
        }
    }
};

TEST_F(LiveBuild, KeysNudgeTheSelectionAsTheCameraSeesItAndUndo) {
    openLitRoom();
    click(viewport(), onScreen(kOnCrate));
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Up, Qt::Key_Left, Qt::Key_PageUp}) {
        press(key);
    }
    EXPECT_EQ(workspace().selectionBounds().min, kCrate.min + Vec3(32, 16, 16));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(workspace().selectionBounds().min, kCrate.min + Vec3(32, 16, 0));

    click(viewport(), onScreen({128, 0, 24}));
    context().view.setCamera(Camera::at({0, 0, 64}, 100, 0));
    press(Qt::Key_Right);
    press(Qt::Key_Down);
    press(Qt::Key_PageDown);
    EXPECT_EQ(workspace().level().entities.find(entityOfClass("monster_ogre"))->get("origin"), "144 -16 8");
}

TEST_F(LiveBuild, AnEditShowsStageByStageWithoutFlashing) {
    openLitRoom();
    // Far from the crate, lit directly; and on the ceiling, where bounce counts for more.
    const std::array spots{Vec3(-150, -150, 0), Vec3(300, -300, 256)};
    const QImage before = picture();
    const QPoint besideCrate = onScreen({-16, kCrate.min.y - 16, 32});
    ASSERT_EQ(before.pixelColor(besideCrate).blue(), 0);
    std::vector<BuildStage> stages;
    const Registration watching = context().builds.currentChanged.connect([&] {
        stages.push_back(build().stage);
        const QImage now = grab();
        for (const Vec3& spot : spots) {
            EXPECT_NEAR(now.pixelColor(onScreen(spot)).value(), before.pixelColor(onScreen(spot)).value(), 2);
        }
        EXPECT_GT(now.pixelColor(besideCrate).blue(), 20) << "the crate has not moved, or is black";
    });
    click(viewport(), onScreen(kOnCrate));
    press(Qt::Key_Right);
    press(Qt::Key_Escape);
    waitForBuild();
    EXPECT_EQ(stages, (std::vector{BuildStage::Faces, BuildStage::DraftLight, BuildStage::ClipHulls,
                                   BuildStage::Visibility, BuildStage::Finished}));

    const QImage live = picture();
    const Camera from = camera();
    press(Qt::Key_S, Qt::ControlModifier);
    const std::filesystem::path map = workspace().level().file;
    start();
    open(map);
    context().view.setCamera(from);
    EXPECT_EQ(differingPixels(picture(), live), 0);
}

TEST_F(LiveBuild, WhatAnEditLeavesAloneIsNotUploadedAgain) {
    openLitRoom();
    const Build before = build();
    const Registration watching = context().builds.currentChanged.connect([&] {
        EXPECT_EQ(build().mesh, before.mesh);
        EXPECT_EQ(build().lightmaps, before.lightmaps) << "at stage " << static_cast<int>(build().stage);
    });
    click(viewport(), onScreen({128, 0, 24}));
    press(Qt::Key_Left);
    waitForBuild();
    EXPECT_NE(build().geometry, before.geometry);
}

TEST_F(LiveBuild, PlayStartsAndTakesNewWallsAtTheFirstStage) {
    openLitRoom();
    click(viewport(), onScreen(kOnCrate));
    press(Qt::Key_Up);
    waitForBuild();
    int firstStages = 0;
    const Registration watching = context().stateChanged.connect([&] {
        if (build().stage == BuildStage::DraftLight && context().builds.job.busy()) {
            ASSERT_NE(context().world, nullptr);
            EXPECT_EQ(context().world->level().isInside(kOnCrate + Vec3(8, 0, 0)), workspace().modified());
            ++firstStages;
        }
    });
    // Keys would let the build get ahead between the two.
    action("build.compile")->trigger();
    action("play.start")->trigger();
    waitForBuild();
    EXPECT_GT(std::exchange(firstStages, 0), 0);
    press(Qt::Key_Z, Qt::ControlModifier);
    waitForBuild();
    EXPECT_GT(firstStages, 0);
}

TEST_F(LiveBuild, WriteBspGivesTheCommandLinesBytes) {
    const auto map = openLitRoom();
    click(viewport(), onScreen(kOnCrate));
    press(Qt::Key_Up);
    waitForBuild();
    press(Qt::Key_PageUp);
    press(Qt::Key_S, Qt::ControlModifier);
    waitForBuild();
    expectWrittenAsCompiled(map, {});

    // This time the viewport's build is not there to be reused.
    showPanel();
    chooseQuality("build/vis", "fast");
    editor->window.findChild<QComboBox*>("build/light")->setCurrentText("draft");
    action("build.cancel")->trigger();
    expectWrittenAsCompiled(map, {"--vis", "fast", "--light", "draft"});
}

TEST_F(LiveBuild, ThePanelShowsStagesVerdictAndLimitsAndKeepsItsChoices) {
    openLitRoom();
    showPanel();
    EXPECT_TRUE(label("verdict").contains("Sealed"));
    EXPECT_EQ(label("stage.light"), QString::number(build().seconds.light, 'f', 3) + " s");
    const auto* bar = editor->window.findChild<QProgressBar*>("limit.clipnodes");
    EXPECT_EQ(bar->value(), static_cast<int>(build().geometry->clipNodes.size()));
    EXPECT_GT(bar->value(), 0);
    EXPECT_TRUE(label("format").contains("Within"));

    chooseQuality("build/light", "none");
    EXPECT_TRUE(label("stage.light").contains("off"));
    waitForBuild();
    chooseQuality("build/vis", "none");
    waitForBuild();
    editor->window.findChild<QComboBox*>("build/vis")->setCurrentText("fast");
    EXPECT_TRUE(label("stage.vis").contains("waiting"));
    action("build.cancel")->trigger();
    EXPECT_TRUE(label("stage.vis").contains("cancelled"));
    EXPECT_EQ(build().lightmaps, nullptr);
    EXPECT_EQ(Editor().context.builds.settings.light, std::nullopt);

    openRoom([](Level& level) {
        level.add(boxBrush(level.worldspawn(), {{40000, 0, 0}, {40064, 64, 64}}, "white"));
        level.add(Entity{{{"classname", "info_null"}, {"origin", "2000 0 0"}}});
        level.add(Entity{{{"classname", "monster_dog"}, {"origin", "2000 0 0"}}});
    });
    EXPECT_TRUE(label("verdict").contains("Leaks"));
    EXPECT_TRUE(label("format").contains("BSP2<"));
}

class Engine : public LiveBuild {
public:
    /// Makes a program that records its arguments and folder, and then runs `ending`.
    QString writeProgram(const std::string& ending = "") {
        const auto path =
            folder.write("my engine", "#!/bin/sh\nprintf '%s\\n' \"$@\" \"$PWD\" > \"$0.out\"\n" + ending);
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
        return toQString(path.string());
    }

    void configure(const std::function<void()>& cause, const std::map<const char*, QString>& fields) const {
        withDialog(cause, [&](QDialog& dialog) {
            for (const auto& [id, text] : fields) {
                dialog.findChild<QLineEdit*>(id)->setText(text);
            }
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
    }

    void runWith(const std::map<const char*, QString>& fields, const QString& message) const {
        configure([&] { action("engine.settings")->trigger(); }, fields);
        press(Qt::Key_F5);
        waitForLog(message);
    }

    void waitForLog(const QString& message) const {
        EXPECT_TRUE(QTest::qWaitFor([&] { return !logged(message).empty(); }, 30000))
            << "the log has only: " << logged("").join('\n').toStdString();
    }
};

TEST_F(Engine, TheFirstRunAsksThenCopiesTheMapAndStartsTheProgram) {
    openLitRoom();
    withDialog([&] { press(Qt::Key_F5); },
               [](QDialog& dialog) {
                   QTest::keyClick(&dialog, Qt::Key_Return);
                   EXPECT_TRUE(dialog.isVisible()) << "the default arguments need a game folder";
                   dialog.reject();
               });
    EXPECT_FALSE(context().builds.writing.busy());

    const auto game = folder.write("my quake/id1/config.cfg", "").parent_path();
    configure([&] { press(Qt::Key_F5); },
              {{"program", writeProgram()}, {"game_folder", toQString(game.string() + "/")}});
    waitForLog("has closed");
    const std::string base = game.parent_path().string();
    EXPECT_EQ(readFile(folder.path() / "my engine.out").value(),
              "-basedir\n" + base + "\n-game\nid1\n+map\nroom\n" + base + "\n");
    for (const char* file : {"room.bsp", "room.lit"}) {
        EXPECT_TRUE(readFile(game / "maps" / file).value() == readFile(folder.path() / file).value());
    }

    // With no dialog this time, and no coloured light.
    openRoom();
    press(Qt::Key_F5);
    waitForLog("has closed");
    EXPECT_FALSE(std::filesystem::exists(game / "maps/room.lit"));
}

TEST_F(Engine, ArgumentsMeetNoShellAndFaultsReachTheLog) {
    openRoom();
    const QString program = writeProgram("echo 'no gfx.wad' >&2; exit 3");
    runWith({{"program", program}, {"arguments", "{bsp} \"$HOME; *\" -dir={folder}"}}, "status 3: no gfx.wad");
    const std::string here = folder.path().string();
    EXPECT_EQ(readFile(here + "/my engine.out").value(),
              here + "/room.bsp\n$HOME; *\n-dir=" + here + "\n" + here + "\n");
    runWith({{"arguments", "{level}"}}, "not a placeholder");
    runWith({{"arguments", ""}, {"program", program + " 2"}}, "cannot start " + program);
    runWith({{"game_folder", program + " 3"}}, "does not exist");
}

} // namespace
} // namespace trichord::test
