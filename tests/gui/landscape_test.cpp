#include "core/authoring/csg_order.h"
#include "core/authoring/objects.h"
#include "core/authoring/transform.h"
#include "core/base/files.h"
#include "core/model/aircraft_row.h"
#include "core/sim/world.h"
#include "editor/plugins/landscape/height_map_view.h"
#include "importers/landscape/dmf.h"
#include "tests/core/terrain/terrain_support.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <QTimer>

namespace trichord::test {
namespace {

class LandscapeMode : public EditorTest {
public:
    /// A level with no brushes, seen from the south, in Landscape mode.
    void openValley(const Landscape& landscape = Landscape(),
                    std::vector<Property> start = {{"origin", "0 -12000 50"}}) {
        Level level;
        level.add(Entity{{{"classname", "worldspawn"}}});
        start.push_back({"classname", "info_player_start"});
        level.add(Entity{std::move(start)});
        addLandscape(level, "valley.dmf", landscape);
        folder.write("valley.dmf", formatDmf(landscape));
        open(folder.write("valley.map", must(editor->core.formats().formatLevel(level, "valley.map"))));
        action("landscape.frame")->trigger();
        press(Qt::Key_M, Qt::ShiftModifier);
        QApplication::processEvents();
        ASSERT_EQ(context().mode()->id, "landscape");
    }

    template <typename Widget = QWidget>
    [[nodiscard]] Widget* named(const QString& id) const {
        return editor->window.findChild<Widget*>("landscape." + id);
    }
    void clickOn(const QString& id) const {
        QApplication::processEvents();
        click(named(id), named(id)->rect().center());
    }
    void setNumber(const QString& id, const QString& text) const {
        clickOn(id);
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
        press(Qt::Key_Return);
    }

    [[nodiscard]] const TerrainPatch& patch(std::size_t index = 0) const {
        return workspace().terrain()->patches().at(index);
    }
    [[nodiscard]] float height(int column, int row) const { return patch().landscape->height(column, row); }
    [[nodiscard]] HeightMapView* map() const { return static_cast<HeightMapView*>(named("map")); }
    [[nodiscard]] QPoint onMap(const Vec2& grid) const { return map()->toScreen(grid).toPoint(); }
    void clickMap(const Vec2& grid, Qt::KeyboardModifiers modifiers = {}) const {
        click(map(), onMap(grid), modifiers);
    }
    void dragOnMap(const Vec2& from, const Vec2& to) const {
        QWindow* window = editor->window.windowHandle();
        QTest::mousePress(window, Qt::LeftButton, {}, map()->mapTo(&editor->window, onMap(from)));
        QTest::mouseMove(window, map()->mapTo(&editor->window, onMap(to)));
        QTest::mouseRelease(window, Qt::LeftButton, {}, map()->mapTo(&editor->window, onMap(to)));
    }

    /// Types into the fields of that name, and presses Enter.
    static void answer(QDialog& dialog, const std::map<QString, QString>& fields) {
        for (const auto& [id, text] : fields) {
            auto* field = dialog.findChild<QWidget*>(id);
            field->setFocus();
            QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
            QTest::keyClicks(field, text);
        }
        QTest::keyClick(dialog.findChild<QDoubleSpinBox*>(), Qt::Key_Return);
    }
    void command(const QString& id, const std::map<QString, QString>& fields) const {
        withDialog([&] { clickOn(id + ".button"); }, [&](QDialog& dialog) { answer(dialog, fields); });
    }
};

TEST_F(LandscapeMode, DarkMesasKeysChooseWhatAClickOnTheMapDoes) {
    openValley();
    setNumber("radius", "0");
    const auto after = [&](Qt::Key key, int column, int row) {
        press(key);
        clickMap({column, row});
        return height(column, row);
    };
    EXPECT_EQ(after(Qt::Key_I, 5, 30), 100);
    EXPECT_EQ(height(6, 30), 0);
    EXPECT_EQ(after(Qt::Key_H, 9, 9), 8000);
    EXPECT_EQ(after(Qt::Key_M, 9, 9), 7900);
    EXPECT_NEAR(after(Qt::Key_S, 10, 9), 7900.0 / 9, 0.01);
    const float random = after(Qt::Key_R, 30, 30);
    EXPECT_NE(after(Qt::Key_R, 30, 30), random);
    press(Qt::Key_C);
    type("2500");
    press(Qt::Key_Return);
    clickMap({20, 20});
    EXPECT_EQ(height(20, 20), 2500);
    clickMap({5, 30}, Qt::ControlModifier);
    clickMap({20, 20});
    EXPECT_EQ(height(20, 20), 100);

    EXPECT_TRUE(workspace().modified());
    press(Qt::Key_W);
    EXPECT_FALSE(workspace().modified());
    EXPECT_EQ(must(readDmf(folder.path() / "valley.dmf")), *patch().landscape);
}

TEST_F(LandscapeMode, TheMapRunsFromGreenToRedAndGTogglesThePoints) {
    openValley(shapedLandscape({}, [](int column, int row) { return column > 20 && row > 20 ? 8000 : 0; }));
    const QImage dotted = map()->grab().toImage();
    const QImage dottedPane = picture();
    press(Qt::Key_G);
    const QImage plain = map()->grab().toImage();
    EXPECT_TRUE(isRed(plain.pixel(onMap({30, 30}))));
    EXPECT_TRUE(isGreen(plain.pixel(onMap({10, 10}))));
    EXPECT_GT(onMap({30, 10}).y(), onMap({30, 30}).y());
    EXPECT_GE(differingPixels(dotted, plain), 41 * 41 / 2);
    EXPECT_GE(differingPixels(dottedPane, picture()), 41 * 41 / 2);
}

TEST_F(LandscapeMode, ADragInAPaneIsOneUndoStepAndNeedsNoCompile) {
    openValley();
    const auto build = context().builds.current();
    const QImage before = picture();
    mouseMove(onScreen(patch().point(10, 12)));
    EXPECT_GT(differingPixels(before, picture()), 100) << "the brush is drawn";

    dragIn(PaneKind::Perspective, patch().point(10, 12), patch().point(30, 12));
    EXPECT_EQ(patch().landscape->heights({10, 12, 30, 12}), std::vector<float>(21, 100));
    EXPECT_GT(height(20, 14), 0);
    EXPECT_LT(height(20, 14), 100);
    EXPECT_EQ(height(20, 15), 0);
    EXPECT_EQ(workspace().document().history(), std::vector<std::string>{"Raise ground"});
    waitForBuild();
    EXPECT_EQ(context().builds.current(), build);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(*patch().landscape, Landscape());
    action("edit.redo")->trigger();

    dragIn(PaneKind::Perspective, patch().point(10, 30), patch().point(30, 30), {}, [&] {
        EXPECT_EQ(height(20, 30), 100);
        press(Qt::Key_Escape);
    });
    EXPECT_EQ(height(20, 30), 0);
    clickIn(PaneKind::Top, patch().point(20, 12), Qt::ShiftModifier);
    EXPECT_EQ(height(20, 12), 0);

    press(Qt::Key_T);
    press(Qt::Key_BracketRight);
    clickIn(PaneKind::Perspective, patch().point(20, 20));
    EXPECT_GT(patch().landscape->treeCount(), 40);
    clickOn("clear");
    clickIn(PaneKind::Perspective, patch().point(20, 20));
    EXPECT_EQ(patch().landscape->treeCount(), 0);
}

TEST_F(LandscapeMode, TheWheelZoomsBothViewsAboutThePointer) {
    openValley();
    const auto roll = [](QWidget* widget, QPoint at) {
        QWheelEvent wheel(at, widget->mapToGlobal(at), {}, {0, 480}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(widget, &wheel);
    };
    const Vec3 ground = patch().point(28, 12);
    const QPoint inPane = onScreen(ground);
    const double distance = glm::distance(camera().position, ground);
    roll(viewport(), inPane);
    EXPECT_LT(glm::distance(camera().position, ground), 0.6 * distance);
    EXPECT_LE((onScreen(ground) - inPane).manhattanLength(), 3);

    const QPoint point = onMap({28, 12});
    const int apart = onMap({32, 12}).x() - point.x();
    roll(map(), point);
    EXPECT_LE((onMap({28, 12}) - point).manhattanLength(), 3);
    EXPECT_GT(onMap({32, 12}).x() - point.x(), 2 * apart);
}

TEST_F(LandscapeMode, LandscapesAreMadeGeneratedExportedAndImported) {
    openRoom();
    press(Qt::Key_M, Qt::ShiftModifier);
    QApplication::processEvents();
    EXPECT_TRUE(named("empty")->isVisible());
    withDialog([&] { clickOn("first"); },
               [&](QDialog& dialog) {
                   answer(dialog, {{"name", "a/b"}});
                   EXPECT_CONTAINS(dialog.findChild<QLabel*>("refusal")->text().toStdString(), "A name must not");
                   answer(dialog, {{"name", "field"}});
               });
    EXPECT_EQ(patch().placement.file, "field.dmf");
    EXPECT_EQ(*patch().landscape, Landscape());

    command("generate", {{"seed", "9"}, {"columns", "65"}});
    const Landscape mesa = generateLandscape({.columns = 65}, {.seed = 9});
    EXPECT_EQ(*patch().landscape, mesa);
    command("scatter", {{"trees", "50"}});
    EXPECT_EQ(patch().landscape->treeCount(), 50);

    chooseFile([&] { clickOn("export.button"); }, folder.path() / "out.png");
    EXPECT_EQ(logged("in Unreal").size(), 1);
    QTimer form;
    form.callOnTimeout([&] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            dialog != nullptr && dialog->findChild<QWidget*>("ceiling") != nullptr) {
            answer(*dialog, {});
        }
    });
    form.start(1);
    chooseFile([&] { clickOn("import.button"); }, folder.path() / "out.png");
    form.stop();
    EXPECT_EQ(named<QComboBox>("list")->currentText(), "out.dmf");
    EXPECT_EQ(patch(1).landscape->shape(), mesa.shape());
    EXPECT_NEAR(patch(1).landscape->height(30, 20), mesa.height(30, 20), 0.07);
    EXPECT_GE(patch(1).bounds().min.x, patch(0).bounds().max.x);

    clickOn("remove.button");
    command("new", {{"landform", "Mesa"}, {"count", "4"}});
    EXPECT_EQ(workspace().terrain()->patches().size(), 5);
    must(workspace().save(folder.path() / "elsewhere/copy.map"));
    open(folder.path() / "elsewhere/copy.map");
    EXPECT_EQ(named("list"), nullptr);
    press(Qt::Key_M, Qt::ShiftModifier);
    EXPECT_EQ(named<QComboBox>("list")->count(), 5);
    EXPECT_EQ(patch().landscape->treeCount(), 50);
}

TEST_F(LandscapeMode, ALevelWithoutBrushesPlaysAndASculptAppliesAtOnce) {
    openValley();
    press(Qt::Key_H);
    action("play.start")->trigger();
    waitForBuild();
    context().clock.advance(0.1);
    ASSERT_NE(context().world, nullptr);
    const auto blocked = [&] { return !context().world->level().lineIsClear({0, -9000, 500}, {0, 9000, 500}); };
    EXPECT_FALSE(blocked());
    press(Qt::Key_Tab);
    context().showDock("landscape");
    QApplication::processEvents();
    clickMap({20, 20});
    EXPECT_TRUE(QTest::qWaitFor(blocked, 20000));
}

TEST_F(LandscapeMode, AStripIsSculptedSavedReopenedAndLandedOn) {
    openValley(shapedLandscape({}, [](int column, int) { return 200 + 100 * (column % 2); }),
               {{"origin", "-9000 0 340"}, {"aircraft", "Mesa Jet"}, {"airspeed", "130"}});
    // With the gear down, the engine off and the nose dipped. Nothing if it has crashed.
    const auto glide = [&]() -> std::optional<Actor> {
        action("play.start")->trigger();
        waitForBuild();
        context().clock.advance(0.05);
        press(Qt::Key_G);
        press(Qt::Key_Backslash);
        hold(Qt::Key_Up, 0.1);
        hold(Qt::Key_B, 40);
        const World& world = *context().world;
        auto jet = world.bodies().empty() ? std::nullopt : std::optional(*world.find(world.bodies().front()));
        action("play.stop")->trigger();
        return jet;
    };
    EXPECT_FALSE(glide()) << "the ridges are too steep to land on";

    context().activateMode("landscape");
    QApplication::processEvents();
    viewport()->setFocus();
    press(Qt::Key_C);
    type("300");
    press(Qt::Key_Return);
    dragOnMap({1, 20}, {39, 20});
    press(Qt::Key_W);
    ASSERT_FALSE(workspace().modified());
    start();
    open(folder.path() / "valley.map");
    EXPECT_EQ(height(20, 20), 300);
    EXPECT_EQ(height(20, 24), 200);

    const std::optional<Actor> jet = glide();
    ASSERT_TRUE(jet) << logged("").join('\n').toStdString();
    EXPECT_TRUE(jet->aircraft.onGround);
    EXPECT_LT(glm::length(jet->velocity), 1);
    EXPECT_NEAR(jet->position.z, 300 + jet->aircraftRow().gearHeight, 0.5);
}

TEST_F(LandscapeMode, AnEmptySolidLevelGetsTerrainAndABuildingThatStandsOnIt) {
    open(folder.write("new.map", "{\n\"classname\" \"worldspawn\"\n\"_background\" \"solid\"\n}\n"));
    press(Qt::Key_M, Qt::ShiftModifier);
    withDialog([&] { clickOn("first"); }, [&](QDialog& dialog) { answer(dialog, {}); });
    EXPECT_FALSE(hasSolidBackground(workspace().level()));
    viewport()->setFocus();
    press(Qt::Key_C);
    type("1000");
    press(Qt::Key_Return);
    setNumber("radius", "5000");
    clickMap({20, 20});
    ASSERT_EQ(height(22, 22), 1000);

    context().activateMode("draw");
    QApplication::processEvents();
    dragIn(PaneKind::Perspective, patch().point(19, 19), patch().point(21, 21));
    const auto building = [&] { return selectionBounds(workspace().level(), workspace().selection()); };
    EXPECT_EQ(workspace().document().history().back(), "Add box");
    EXPECT_EQ(building().min.z, 992) << "the grid line below the ground";
    EXPECT_LT(glm::distance(Vec2(building().centre()), Vec2(0)), 200);

    must(workspace().document().edit("Lift", [&](Project& draft) {
        return transformSelection(draft.level, workspace().selection(), Affine::translation({0, 0, 3000}))
            .map([](const TransformReport&) {});
    }));
    context().activateMode();
    press(Qt::Key_End);
    EXPECT_EQ(building().min.z, 1000);

    press(Qt::Key_Z, Qt::ControlModifier);
    must(workspace().document().edit("Bury", [&](Project& draft) {
        return transformSelection(draft.level, workspace().selection(), Affine::translation({0, 0, -3992}))
            .map([](const TransformReport&) {});
    }));
    ASSERT_LT(building().max.z, 1000);
    context().activateMode("draw");
    showPane(PaneKind::Top);
    Camera& above = context().view.panes.at(static_cast<std::size_t>(PaneKind::Top)).camera;
    above.position = Vec3(0);
    above.orthoHeight = 6000;
    dragIn(PaneKind::Top, patch().point(21, 21), patch().point(22, 22));
    EXPECT_EQ(building().min.z, 992) << "not at the selection's depth, inside the hill";

    context().activateMode();
    context().workspace.select({});
    const Pane& top = showPane(PaneKind::Top);
    const QPointF onHill = top.project(patch().point(19, 19)).value();
    EXPECT_EQ(context().editing.placeAt({&top, onHill}).point.z, 1000);
}

TEST_F(LandscapeMode, ALevelOfTerrainAloneOpensWithAllOfItInView) {
    folder.write("mesa.dmf", formatDmf(generateLandscape({}, {})));
    open(folder.write("mesa.map", R"({ "classname" "worldspawn" } { "classname" "landscape" "file" "mesa.dmf" })"));
    EXPECT_FALSE(workspace().terrain()->isUnderground(camera().position));
    for (const auto& [column, row] : {std::pair(0, 0), {40, 0}, {0, 40}, {40, 40}}) {
        EXPECT_TRUE(viewport()->rect().contains(onScreen(patch().point(column, row)))) << column << " " << row;
    }
}

} // namespace
} // namespace trichord::test
