#include "core/model/brush_geometry.h"
#include "editor/render/picking.h"
#include "tests/gui/editor_test.h"

#include <QApplication>
#include <QKeyEvent>
#include <QTreeView>

namespace trichord::test {
namespace {

const Vec3 kOnFloor(0, 150, 0);
const Vec3 kOnGreenWall(512, 200, 128);
const Vec3 kMonster(128, 0, 24);

class Viewport : public EditorTest {
public:
    void drag(Qt::MouseButton button, QPoint by, Qt::KeyboardModifiers modifiers = {}) const {
        const QPoint from = viewport()->rect().center();
        mouseDown(from, button, modifiers);
        mouseMove(from + by / 2);
        mouseMove(from + by);
        mouseUp(from + by, button);
    }

    [[nodiscard]] std::string selectedTexture() const {
        const std::set<BrushId>& brushes = workspace().selection().brushes;
        return brushes.size() == 1 ? workspace().level().brushes.find(*brushes.begin())->faces[0].texture : "";
    }
};

TEST_F(Viewport, OpensAtThePlayerStartWithTexturesAndShading) {
    openRoom();
    EXPECT_EQ(camera().position.x, -384);
    EXPECT_EQ(camera().yaw(), 0);
    EXPECT_TRUE(isRed(colourAt(kOnFloor)));
    EXPECT_TRUE(isGreen(colourAt(kOnGreenWall)));
    EXPECT_GT(std::abs(colourAt({300, 512, 128}).value() - colourAt({300, -512, 128}).value()), 15);
}

TEST_F(Viewport, CutOutsTriggersAndMissingTexturesAreToldApart) {
    openRoom([](Level& level) {
        const auto block = [&](const char* classname, double y, const char* texture) {
            level.add(boxBrush(level.add(Entity{{{"classname", classname}}}), {{-320, y - 8, 80}, {-319, y + 8, 96}},
                               texture));
        };
        block("func_wall", 0, "{fence");
        block("trigger_once", 24, "red");
        block("func_wall", -24, "nowhere");
    });
    EXPECT_TRUE(isGreen(colourAt({-320, 0, 91})));
    EXPECT_GT(colourAt({-320, 0, 83}).blue(), 100);
    EXPECT_GT(colourAt({-320, 24, 88}).green(), colourAt({-320, 24, 88}).red());
    const QImage missing = picture().copy(QRect(onScreen({-320, -17, 95}), onScreen({-320, -31, 81})));
    EXPECT_GT(countPixels(missing, [](QColor colour) { return std::abs(colour.red() - colour.blue()) < 40; }),
              missing.width() * missing.height() * 9 / 10);
    EXPECT_FALSE(logged("nowhere").empty());

    click(viewport(), onScreen({-320, 24, 88}));
    EXPECT_EQ(selectedTexture(), "green");
}

TEST_F(Viewport, ClickSelectsAndControlClickToggles) {
    openRoom();
    const QImage plain = picture();
    click(viewport(), onScreen(kOnGreenWall));
    EXPECT_EQ(selectedTexture(), "green");
    EXPECT_GT(colourAt(kOnGreenWall).red(), plain.pixelColor(onScreen(kOnGreenWall)).red() + 15);
    EXPECT_EQ(inDock<QTreeView>("outliner")->selectionModel()->selectedRows(1).value(0).data().toString(), "green");

    click(viewport(), onScreen(kMonster), Qt::ControlModifier);
    EXPECT_EQ(workspace().selection().entities, std::set{entityOfClass("monster_ogre")});
    EXPECT_EQ(selectedTexture(), "green");
    click(viewport(), onScreen(kOnGreenWall), Qt::ControlModifier);
    EXPECT_TRUE(workspace().selection().brushes.empty());

    press(Qt::Key_Escape);
    EXPECT_TRUE(workspace().selection().empty());
    EXPECT_EQ(differingPixels(picture(), plain), 0);
}

TEST_F(Viewport, ACarvedWallSelectsItsSubtractiveBrush) {
    open(sourceDir() / "samples/mine");
    const QImage plain = picture();
    click(viewport(), {viewport()->width() / 2, 5});
    ASSERT_EQ(workspace().selection().brushes.size(), 1U);
    const Level& level = workspace().level();
    EXPECT_TRUE(
        isSubtractive(*level.entities.find(level.brushes.find(*workspace().selection().brushes.begin())->owner)));
    EXPECT_GT(differingPixels(picture(), plain), 1000);
}

TEST_F(Viewport, DragsLookDriveAndPanWithoutSelecting) {
    openRoom();
    const Vec3 start = camera().position;
    drag(Qt::LeftButton, {0, -60});
    EXPECT_GT(camera().position.x, start.x + 30);
    EXPECT_EQ(camera().position.z, start.z);

    const Vec3 driven = camera().position;
    drag(Qt::MiddleButton, {40, -40});
    EXPECT_LT(camera().position.y, driven.y);
    EXPECT_GT(camera().position.z, driven.z);

    const Vec3 panned = camera().position;
    drag(Qt::RightButton, {100, 50});
    EXPECT_LT(camera().yaw(), -10);
    EXPECT_NEAR(camera().pitch(), camera().yaw() / 2, 1e-6);
    EXPECT_EQ(camera().position, panned);
    EXPECT_TRUE(workspace().selection().empty());

    QWheelEvent wheel({9, 9}, {9, 9}, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(viewport(), &wheel);
    EXPECT_NEAR(glm::dot(glm::normalize(camera().position - panned), camera().forward), 1, 1e-9);
}

TEST_F(Viewport, KeysFlyOnlyWithAButtonHeldAndInAnyLayout) {
    openRoom();
    viewport()->setFocus();
    const Vec3 start = camera().position;
    hold(Qt::Key_W, 0.1);
    EXPECT_EQ(camera().position, start);

    mouseDown({300, 300}, Qt::RightButton);
    hold(Qt::Key_E, 0.1);
    EXPECT_EQ(camera().position, start + Vec3(0, 0, 50));
    // The key in W's place on Russian and French keyboards, and then the French W, which is in Z's place.
    for (const auto& [key, scanCode] : {std::pair<int, quint32>(0x426, 25), {Qt::Key_Z, 25}, {Qt::Key_W, 52}}) {
        QKeyEvent down(QEvent::KeyPress, key, {}, scanCode, 0, 0);
        QKeyEvent up(QEvent::KeyRelease, key, {}, scanCode, 0, 0);
        QApplication::sendEvent(viewport(), &down);
        context().clock.advance(0.1);
        QApplication::sendEvent(viewport(), &up);
    }
    mouseUp({300, 300}, Qt::RightButton);
    EXPECT_EQ(camera().position, start + Vec3(100, 0, 50));
}

TEST_F(Viewport, FramesAndOrbitsTheSelection) {
    openRoom();
    click(viewport(), onScreen(kMonster));
    press(Qt::Key_F);
    const double distance = glm::distance(camera().position, kMonster);
    EXPECT_LT(distance, 150);
    drag(Qt::LeftButton, {120, 60}, Qt::AltModifier);
    EXPECT_LT(camera().yaw(), -10);
    EXPECT_NEAR(glm::distance(camera().position, kMonster), distance, 1e-6);
    EXPECT_LE((onScreen(kMonster) - viewport()->rect().center()).manhattanLength(), 2);
}

TEST_F(Viewport, EachTileOfAMergedFloorPicksItsOwnBrush) {
    std::vector<Box> tiles;
    openRoom([&](Level& level) {
        for (const double y : {-64, -32, 0, 32}) {
            level.add(boxBrush(level.worldspawn(), tiles.emplace_back(Box{{-200, y, 0}, {-168, y + 32, 8}}), "white"));
        }
    });
    for (const Box& tile : tiles) {
        const auto picked =
            pick(workspace().level(), context().builds.compiled(), {}, {tile.centre() + Vec3(0, 0, 104), {0, 0, -1}});
        ASSERT_TRUE(picked);
        EXPECT_NEAR(picked->distance, 100, 1e-6);
        EXPECT_EQ(brushBounds(*workspace().level().brushes.find(picked->brush)), tile);
    }
}

} // namespace
} // namespace trichord::test
