#include "tests/gui/shaping_test.h"

namespace trichord::test {
namespace {

constexpr double kBlockVolume = 128 * 128 * 64;

class ReshapeTools : public ShapingTest {
public:
    void SetUp() override {
        start();
        openBlocks();
        clickAt({-64, 0, 64});
        ASSERT_EQ(bounds(), kBlock);
    }

    [[nodiscard]] bool hasCorner(const Vec3& corner) const {
        return std::ranges::count(shapeOf(*level().brushes.find(*selected().begin())).vertices, corner) == 1;
    }
};

TEST_F(ReshapeTools, ExtrudePushesAFaceAndControlGrowsABrush) {
    useTool("extrude", Qt::Key_X, Qt::ShiftModifier);
    dragBetween({-64, 0, 64}, {-64, 0, 98});
    EXPECT_EQ(bounds(), (Box{{-128, -64, 0}, {0, 64, 96}}));
    dragBetween({-64, -64, 32}, {-64, -112, 32}, Qt::ControlModifier);
    EXPECT_EQ(bounds(), (Box{{-128, -112, 0}, {0, -64, 96}}));
    EXPECT_EQ(level().brushes.size(), 8U);
    EXPECT_EQ(steps(), 2U);
    EXPECT_TRUE(solidAt({-64, -100, 80}));
}

TEST_F(ReshapeTools, ExtrudeStopsAtTheLastValidShapeAndEscapeTakesItBack) {
    useTool("extrude", Qt::Key_X, Qt::ShiftModifier);
    grip({-64, 0, 64});
    pullTo({-64, 0, 32});
    pullTo({-64, 0, -32});
    EXPECT_EQ(bounds().max.z, 32);
    EXPECT_TRUE(said().contains("cannot go that far")) << said().toStdString();
    press(Qt::Key_Escape);
    letGo();
    EXPECT_EQ(bounds(), kBlock);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(ReshapeTools, ClipPreviewsAndKeepsTheChosenSide) {
    useTool("clip", Qt::Key_C);
    std::vector<double> volumes;
    for (int side = 0; side < 3; ++side) {
        dragBetween({-96, -48, 64}, {-96, 48, 64});
        const QImage before = picture();
        press(Qt::Key_Return, Qt::ControlModifier);
        EXPECT_GT(differingPixels(before, picture()), 500);
        EXPECT_EQ(steps(), 0U);
        press(Qt::Key_Return);
        volumes.push_back(volume());
        EXPECT_EQ(selected().size(), side == 1 ? 2U : 1U);
        press(Qt::Key_Z, Qt::ControlModifier);
    }
    EXPECT_EQ(volumes, (std::vector{kBlockVolume * 3 / 4, kBlockVolume, kBlockVolume / 4}));
}

TEST_F(ReshapeTools, ThreeClicksClipOffACorner) {
    useTool("clip", Qt::Key_C);
    press(Qt::Key_Return);
    EXPECT_TRUE(said().contains("two or three points")) << said().toStdString();
    // All on the plane that cuts 64 from each of the nearest corner's edges.
    clickAt({-96, -32, 64});
    clickAt({-64, 0, 64});
    press(Qt::Key_Delete);
    clickAt({-128, -32, 32});
    clickAt({-96, -64, 32});
    press(Qt::Key_Return);
    const double corner = 64.0 * 64 * 64 / 6;
    EXPECT_NEAR(std::min(volume(), kBlockVolume - volume()), corner, 1e-3);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(ReshapeTools, AVertexSnapsAndARefusedMoveSaysWhy) {
    useTool("vertex", Qt::Key_V);
    dragBetween({-128, -64, 64}, {-157, -83, 64});
    EXPECT_TRUE(hasCorner({-160, -80, 64}));
    press(Qt::Key_Z, Qt::ControlModifier);

    grip({-128, -64, 64});
    pullTo({-128, -64, 48}, Qt::AltModifier);
    pullTo({-32, 32, 48});
    EXPECT_TRUE(said().contains("dent")) << said().toStdString();
    letGo();
    EXPECT_TRUE(hasCorner({-128, -64, 48}));
    EXPECT_EQ(steps(), 1U);
    press(Qt::Key_Delete);
    EXPECT_NEAR(volume(), kBlockVolume - 128.0 * 128 * 64 / 6, 1e-3);
}

TEST_F(ReshapeTools, AMarqueeChoosesVerticesThatMoveTogether) {
    lookFrom({-448, 0, 64}, 0, 0);
    useTool("vertex", Qt::Key_V);
    dragBetween({-128, 100, 100}, {-128, -100, 48});
    press(Qt::Key_PageUp);
    EXPECT_EQ(volume(), 128 * 128 * 80);
    grip({-128, 64, 80});
    pullTo({-128, 64, 128}, Qt::AltModifier);
    EXPECT_EQ(volume(), 128 * 128 * 128);
    press(Qt::Key_Escape);
    letGo();
    EXPECT_EQ(volume(), 128 * 128 * 80);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(ReshapeTools, EachToolWorksInA2dViewByTrenchBroomsKeys) {
    context().editing.setOptions({.keymap = Keymap::TrenchBroom});
    frameFlat(PaneKind::Top, 400);
    useTool("extrude", Qt::Key_X, Qt::ShiftModifier);
    dragIn(PaneKind::Top, {0, 16, 0}, {64, 32, 0});
    EXPECT_EQ(bounds(), (Box{{-128, -64, 0}, {64, 64, 64}}));

    useTool("vertex", Qt::Key_V);
    dragIn(PaneKind::Top, {64, 64, 0}, {128, 64, 0});
    EXPECT_TRUE(hasCorner({128, 64, 0}) && hasCorner({128, 64, 64}));
    useTool("edge", Qt::Key_E);
    dragIn(PaneKind::Top, {64, -64, 0}, {128, -64, 0});
    EXPECT_EQ(volume(), 2 * kBlockVolume);
    useTool("face", Qt::Key_F);
    dragIn(PaneKind::Top, {128, 0, 0}, {64, 0, 0});
    EXPECT_EQ(volume(), 1.5 * kBlockVolume);

    useTool("clip", Qt::Key_C);
    clickIn(PaneKind::Top, {0, -96, 0});
    clickIn(PaneKind::Top, {0, 96, 0});
    press(Qt::Key_Return);
    EXPECT_EQ(bounds(), kBlock);
    EXPECT_EQ(steps(), 5U);
}

TEST_F(ReshapeTools, AnEdgeMakesAWedgeAndAFaceShears) {
    useTool("edge", Qt::Key_V, Qt::ShiftModifier);
    grip({-128, 0, 64});
    pullTo({-128, 0, 0}, Qt::AltModifier);
    letGo();
    EXPECT_NEAR(volume(), kBlockVolume / 2, 1e-3);
    press(Qt::Key_Z, Qt::ControlModifier);

    useTool("face", Qt::Key_F, Qt::ShiftModifier);
    dragBetween({-64, 0, 64}, {-16, 16, 64}, Qt::ShiftModifier);
    EXPECT_NEAR(volume(), kBlockVolume, 1e-3);
    EXPECT_TRUE(hasCorner({48, 64, 64}));
}

} // namespace
} // namespace trichord::test
