#include "core/authoring/texture_lock.h"
#include "tests/gui/gesture_test.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QToolBar>

namespace trichord::test {
namespace {

const Vec3 kTopOfBlock(-64, 0, 64);

bool isLitGrip(QColor colour) {
    return colour.red() > 240 && colour.green() > 215 && colour.blue() < 80;
}

/// What people who come from Unreal and from TrenchBroom do without thinking.
class Habits : public GestureTest {
public:
    [[nodiscard]] BrushFace sideOf(BrushId id, const Vec3& normal) const {
        return *std::ranges::find(level().brushes.find(id)->faces, normal,
                                  [](const BrushFace& face) { return planeOf(face).normal; });
    }
    void typeAmount(const QString& axis, const QString& text) const {
        click(option<QDoubleSpinBox>("transform." + axis), {8, 8});
        press(Qt::Key_A, Qt::ControlModifier);
        type(text);
        press(Qt::Key_Return);
    }
};

TEST_F(Habits, TrenchBroomDrawsAndExtrudesWithoutChoosingATool) {
    openBlocks({});
    useKeymap(Keymap::TrenchBroom);
    grip({-128, -64, 0});
    pullTo({0, 64, 0});
    press(Qt::Key_Escape);
    letGo();
    EXPECT_EQ(steps(), 0U);
    dragBetween({-128, -64, 0}, {0, 64, 0});
    EXPECT_EQ(bounds(), (Box{kBlock.min, {0, 64, 128}}));

    const Vec3 onSide(-128, 0, 32);
    const QImage plain = picture();
    hoverIn(PaneKind::Perspective, onSide, Qt::ShiftModifier);
    EXPECT_GT(differingPixels(picture(), plain), 200);
    hoverIn(PaneKind::Perspective, onSide + Vec3(0, 8, 0));
    EXPECT_EQ(differingPixels(picture(), plain), 0);
    dragBetween(onSide, onSide - Vec3(32, 0, 0), Qt::ShiftModifier);
    EXPECT_EQ(bounds().min.x, -160);
    // From just outside the outline it takes the face that looks away.
    dragBetween({5, -64, 64}, {69, -64, 64}, Qt::ShiftModifier);
    EXPECT_EQ(bounds().max.x, 64);
    dragBetween({-64, -64, 64}, {-64, -96, 64}, Qt::ShiftModifier | Qt::ControlModifier);
    EXPECT_EQ(bounds(), (Box{{-160, -96, 0}, {64, -64, 128}}));
    EXPECT_EQ(steps(), 4U);

    frameFlat(PaneKind::Top, 700);
    dragIn(PaneKind::Top, {128, 128, 0}, {256, 192, 0});
    EXPECT_EQ(bounds(), (Box{{128, 128, 0}, {256, 192, 128}}));
    dragIn(PaneKind::Top, {192, 192, 0}, {192, 256, 0}, Qt::ShiftModifier);
    EXPECT_EQ(bounds().max.y, 256);
    dragIn(PaneKind::Top, {192, 192, 0}, {256, 208, 0}, Qt::ShiftModifier);
    EXPECT_EQ(bounds(), (Box{{192, 128, 0}, {320, 256, 128}}));
    EXPECT_EQ(context().mode()->id, "select");
}

TEST_F(Habits, TrenchBroomSweepsASelectionAndSlidesAndCopiesSurfaces) {
    openBlocks({kBlock, {{-128, -192, 0}, {0, -64, 64}}});
    useKeymap(Keymap::TrenchBroom);
    dragBetween(kTopOfBlock, {-64, -128, 64}, Qt::ControlModifier);
    EXPECT_EQ(volume(), 128 * 256 * 64);
    doubleClickAt(kTopOfBlock, Qt::ShiftModifier);
    EXPECT_EQ(workspace().selection().faces.size(), 6U);

    clickAt({-128, 0, 32}, Qt::ShiftModifier);
    const BrushId block = workspace().selection().faces.begin()->brush;
    const auto texel = [&](const Vec3& point) { return mappingOf(sideOf(block, {-1, 0, 0})).texel(point); };
    const Vec2 held = texel({-128, 0, 32});
    press(Qt::Key_Up);
    press(Qt::Key_Right, Qt::ControlModifier);
    EXPECT_EQ(texel({-128, -1, 48}), held);
    clickAt(kTopOfBlock, Qt::AltModifier);
    EXPECT_EQ(sideOf(block, {0, 0, 1}).projection, sideOf(block, {-1, 0, 0}).projection);
}

TEST_F(Habits, ShiftDragPullsANewVertexOutOfAFace) {
    openBlocks();
    clickAt(kTopOfBlock);
    useTool("vertex", Qt::Key_V);
    dragBetween(kTopOfBlock, kTopOfBlock - Vec3(0, 0, 32), Qt::ShiftModifier);
    EXPECT_TRUE(said().contains("outside the brush"));
    EXPECT_EQ(steps(), 0U);
    dragBetween(kTopOfBlock, kTopOfBlock + Vec3(0, 0, 48), Qt::ShiftModifier);
    EXPECT_EQ(volume(), 128 * 128 * (64 + 48 / 3));
    press(Qt::Key_PageUp);
    EXPECT_EQ(bounds().max.z, 128);
    undo();
    undo();
    frameFlat(PaneKind::Top, 600);
    dragIn(PaneKind::Top, {0, 0, 0}, {96, 0, 0}, Qt::ShiftModifier);
    EXPECT_EQ(volume(), 128 * 64 * (128 + 96 / 3));
}

TEST_F(Habits, UnrealsGizmosLightUpMoveInAPlaneAndTakeNumbers) {
    openBlocks();
    clickAt(kTopOfBlock);
    useTool("move", Qt::Key_W);
    const Vec3 centre = kBlock.centre();
    const double length = 80 * context().view.panes[0].pixelAt(centre);
    hoverIn(PaneKind::Perspective, centre - Vec3(0, 0, length));
    const int unlit = countPixels(picture(), isLitGrip);
    hoverIn(PaneKind::Perspective, centre + Vec3(0, 0, 0.8 * length));
    EXPECT_GT(countPixels(picture(), isLitGrip), unlit + 10);
    const Vec3 onSquare = centre + Vec3(0.375, 0.375, 0) * length;
    dragBetween(onSquare, onSquare + Vec3(-32, 64, 0));
    EXPECT_EQ(bounds().min, kBlock.min + Vec3(-32, 64, 0));
    undo();

    useTool("scale", Qt::Key_R);
    typeAmount("x", "2");
    EXPECT_EQ(bounds().size(), Vec3(256, 128, 64));
    click(option<QToolBar>("tools")->widgetForAction(action("mode.rotate")), {8, 8});
    typeAmount("z", "90");
    EXPECT_EQ(bounds().size(), Vec3(128, 256, 64));
    // From 15° to 90°.
    for (int item = 0; item < 4; ++item) {
        QTest::keyClick(option<QComboBox>("transform.turn_step"), Qt::Key_Down);
    }
    frameFlat(PaneKind::Top, 600);
    const double radius = 80 * showPane(PaneKind::Top).pixelAt({});
    dragIn(PaneKind::Top, centre + Vec3(radius, 0, 0), centre + Vec3(0.5, 0.87, 0) * radius);
    EXPECT_EQ(bounds().size(), Vec3(256, 128, 64));
}

} // namespace
} // namespace trichord::test
