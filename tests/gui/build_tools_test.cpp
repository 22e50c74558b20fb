#include "core/authoring/builders.h"
#include "tests/gui/shaping_test.h"

#include <QComboBox>
#include <QOpenGLWidget>

namespace trichord::test {
namespace {

const Qt::KeyboardModifiers kCtrlAlt = Qt::ControlModifier | Qt::AltModifier;

class BuildTools : public ShapingTest {
public:
    void chooseShape(const QString& name) const {
        auto* shapes = option<QComboBox>("draw.shape");
        ASSERT_TRUE(shapes->isVisible());
        QTest::keyClick(shapes, Qt::Key_Home);
        for (int row = 0; row < shapes->count() && shapes->currentText() != name; ++row) {
            QTest::keyClick(shapes, Qt::Key_Down);
        }
        ASSERT_EQ(shapes->currentText(), name);
    }

    void openRock(const std::vector<Box>& rooms) {
        openRoom([&](Level& level) {
            level = {};
            level.add(Entity{{{"classname", "worldspawn"}, {"wad", "room.wad"}, {"_background", "solid"}}});
            level.add(Entity{{{"classname", "info_player_start"}, {"origin", "-256 0 64"}}});
            for (const Box& room : rooms) {
                ASSERT_TRUE(addBrushes(level, {boxBrush({}, room, "white")}, CsgOperation::Subtract));
            }
        });
    }
};

TEST_F(BuildTools, ADragStandsABoxOnTheFloorLiveAndIsOneStep) {
    openBlocks({});
    useTool("draw", Qt::Key_B);
    grip({-128, -64, 0});
    pullTo({-64, 0, 0});
    pullTo({0, 64, 0});
    EXPECT_TRUE(solidAt({-32, 32, 32}));
    pullTo({0, 64, -64}, Qt::AltModifier);
    letGo();
    EXPECT_EQ(bounds(), kBlock);
    EXPECT_EQ(volume(), 128 * 128 * 64);
    EXPECT_EQ(steps(), 1U);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_FALSE(solidAt({-32, 32, 32}));
}

TEST_F(BuildTools, EscapeCancelsTheDragAndThenLeavesTheTool) {
    openBlocks({});
    useTool("draw", Qt::Key_B);
    grip({-128, -64, 0});
    pullTo({0, 64, 0});
    EXPECT_EQ(level().brushes.size(), 7U);
    press(Qt::Key_Escape);
    pullTo({32, 64, 0});
    letGo();
    EXPECT_EQ(level().brushes.size(), 6U);
    EXPECT_EQ(steps(), 0U);
    EXPECT_EQ(context().mode()->id, "draw");
    press(Qt::Key_Escape);
    EXPECT_EQ(context().mode()->id, "select");
}

TEST_F(BuildTools, EveryBuilderFillsTheBoxAndOptionsRebuildTheLastShape) {
    const Registration plugin = editor->core.addBrushBuilder(
        {{"corner"}, [](const Vec3& size, const ValueRecord&) -> Result<std::vector<PointCloud>> {
             return std::vector<PointCloud>{{Vec3(0), {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}};
         }});
    openBlocks({});
    useTool("draw", Qt::Key_B);
    dragBetween({-192, -64, 0}, {0, 64, 0});
    const Box drawn{{-192, -64, 0}, {0, 64, 128}};
    constexpr double kWhole = 192 * 128 * 128;
    const std::vector<std::pair<QString, std::size_t>> shapes{{"Wedge", 1},         {"Cylinder", 1}, {"Cone", 1},
                                                              {"Sphere", 1},        {"Arch", 8},     {"Stairs", 8},
                                                              {"Spiral stairs", 8}, {"Corner", 1}};
    for (const auto& [name, brushes] : shapes) {
        chooseShape(name);
        EXPECT_EQ(bounds(), drawn) << name.toStdString();
        EXPECT_EQ(selected().size(), brushes) << name.toStdString();
        EXPECT_LT(volume(), kWhole);
    }
    EXPECT_NEAR(volume(), kWhole / 6, 1e-3);
    chooseShape("Cylinder");
    typeOption("sides", "12");
    EXPECT_EQ(level().brushes.find(*selected().begin())->faces.size(), 14U);
    typeOption("wall", "100");
    EXPECT_TRUE(said().contains("no room inside")) << said().toStdString();
    EXPECT_EQ(bounds(), drawn);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BuildTools, StairsClimbTheWayOfTheDrag) {
    openBlocks({});
    useTool("draw", Qt::Key_B);
    chooseShape("Stairs");
    dragBetween({-64, 128, 0}, {0, -128, 0});
    EXPECT_TRUE(solidAt({-32, -120, 120}));
    EXPECT_FALSE(solidAt({-32, 120, 24}));
}

TEST_F(BuildTools, ASolidLevelStartsInSubtractAndDigsIntoTheSurface) {
    openRock({{{-512, -512, 0}, {512, 512, 256}}});
    lookFrom({-320, -224, 224}, 40, -32);
    useTool("draw", Qt::Key_B);
    dragBetween({-128, -64, 0}, {-64, 0, 0});
    EXPECT_EQ(bounds(), (Box{{-128, -64, -256}, {-64, 0, 0}}));
    EXPECT_FALSE(solidAt({-96, -32, -64}));
    dragBetween({0, 0, 0}, {64, 64, 0}, Qt::ControlModifier);
    EXPECT_TRUE(solidAt({32, 32, 64}));
    press(Qt::Key_Z, Qt::ControlModifier);
    click(option<QWidget>("draw.add"), {8, 8});
    dragBetween({0, 0, 0}, {64, 16, 0}, Qt::ShiftModifier);
    EXPECT_EQ(bounds(), (Box{{0, 0, 0}, {64, 64, 256}}));
}

TEST_F(BuildTools, TwoClicksDigATunnelOfTheChosenSize) {
    openRock({{{-512, -256, 0}, {-128, 256, 256}}, {{128, -256, 0}, {512, 256, 256}}});
    lookFrom({-448, 0, 128}, 0, 0);
    useTool("tunnel", Qt::Key_B, Qt::ShiftModifier);
    typeOption("width", "64");
    typeOption("height", "96");
    clickAt({-128, 32, 128});
    clickAt({-128, -32, 128});
    EXPECT_TRUE(said().contains("two different brushes")) << said().toStdString();
    lookFrom({448, 0, 128}, 180, 0);
    clickAt({128, 32, 128});
    EXPECT_EQ(bounds(), (Box{{-128, 0, 80}, {128, 64, 176}}));
    EXPECT_FALSE(solidAt({0, 32, 128}));
    EXPECT_TRUE(solidAt({0, -16, 128}));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BuildTools, TwoRoomsAndATunnelAreDrawnFromAbove) {
    openRock({{{-512, -256, 0}, {-128, 256, 256}}});
    frameFlat(PaneKind::Top, 800);
    clickIn(PaneKind::Top, {-448, 128, 0});
    useTool("draw", Qt::Key_B);
    dragIn(PaneKind::Top, {128, -256, 0}, {384, 256, 0}, {}, [this] {
        static_cast<QOpenGLWidget*>(context().view.pane().widget.data())->grabFramebuffer();
        QStringList shown;
        for (const auto& [point, text] : context().view.labels) {
            shown << text;
        }
        EXPECT_TRUE(shown.contains("256") && shown.contains("512")) << shown.join(' ').toStdString();
    });
    EXPECT_EQ(bounds(), (Box{{128, -256, 0}, {384, 256, 256}}));
    useTool("tunnel", Qt::Key_B, Qt::ShiftModifier);
    clickIn(PaneKind::Top, {-128, 64, 0});
    clickIn(PaneKind::Top, {128, 64, 0});
    EXPECT_EQ(bounds(), (Box{{-128, 0, 64}, {128, 128, 192}}));
    EXPECT_FALSE(solidAt({0, 64, 128}));
}

TEST_F(BuildTools, TheMenuSwitchesTheOperationAndReorders) {
    openBlocks({kBlock, {{-96, -32, 16}, {-32, 32, 96}}});
    const Vec3 shared(-64, 0, 40);
    clickAt({-64, 0, 96});
    press(Qt::Key_T, Qt::ControlModifier);
    EXPECT_FALSE(solidAt(shared));
    for (const Qt::KeyboardModifiers modifiers : {{Qt::ControlModifier}, Qt::ControlModifier | Qt::ShiftModifier}) {
        press(Qt::Key_PageUp, modifiers);
        EXPECT_TRUE(solidAt(shared));
        press(Qt::Key_PageDown, modifiers);
        EXPECT_FALSE(solidAt(shared));
    }
    press(Qt::Key_T, Qt::ControlModifier);
    EXPECT_TRUE(solidAt({-64, 0, 80}));
    EXPECT_EQ(steps(), 6U);
}

TEST_F(BuildTools, TheMenuCombinesHollowsAndMakesDetail) {
    openBlocks({kBlock, {{-96, -32, 16}, {-32, 32, 96}}});
    const auto selectBoth = [&] {
        clickAt({-64, 0, 96});
        clickAt({-128, 0, 32}, Qt::ControlModifier);
    };
    const auto undo = [&] { press(Qt::Key_Z, Qt::ControlModifier); };
    selectBoth();
    press(Qt::Key_I, kCtrlAlt);
    EXPECT_EQ(bounds(), (Box{{-96, -32, 16}, {-32, 32, 64}}));
    undo();
    selectBoth();
    press(Qt::Key_J, Qt::ControlModifier);
    EXPECT_EQ(selected().size(), 1U);
    EXPECT_NEAR(volume(), 128 * 128 * 64 + 32.0 / 3 * (128 * 128 + 128 * 64 + 64 * 64), 1e-3);
    undo();
    clickAt({-64, 0, 96});
    press(Qt::Key_K, kCtrlAlt);
    EXPECT_NEAR(volume(), 128 * 128 * 64 - 64 * 64 * 48, 1e-3);
    undo();
    clickAt({-128, 0, 32});
    press(Qt::Key_J, Qt::ControlModifier);
    EXPECT_FALSE(said().isEmpty());
    EXPECT_EQ(steps(), 0U);
    press(Qt::Key_H, kCtrlAlt);
    EXPECT_NEAR(volume(), 128 * 128 * 64 - 96 * 96 * 32, 1e-3);
    press(Qt::Key_D, kCtrlAlt);
    EXPECT_EQ(hierarchyOf(level()).brushCount(entityOfClass("func_detail")), 6U);
    press(Qt::Key_W, kCtrlAlt);
    EXPECT_FALSE(entityOfClass("func_detail"));
    EXPECT_EQ(selected().size(), 6U);
}

} // namespace
} // namespace trichord::test
