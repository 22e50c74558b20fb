#include "tests/gui/laptop_test.h"

#include <QCheckBox>
#include <QOpenGLWidget>

namespace trichord::test {
namespace {

using Legibility = LaptopTest;

TEST_F(Legibility, ACheckBoxShowsEachOfItsStatesAgainstThePanel) {
    QCheckBox box(&editor->window);
    box.setTristate();
    std::vector<QImage> pictures;
    for (const Qt::CheckState state : {Qt::Unchecked, Qt::PartiallyChecked, Qt::Checked}) {
        box.setCheckState(state);
        const QImage shown = box.grab().toImage();
        EXPECT_GT(countPixels(shown, [](QColor colour) { return colour.value() > 110; }), 30) << state;
        EXPECT_EQ(std::ranges::count(pictures, shown), 0) << state;
        pictures.push_back(shown);
    }
}

TEST_F(Legibility, TheTopPaneShowsWhereTheCameraIsAndWhichWayItLooks) {
    openRoom();
    const Pane& top = showPane(PaneKind::Top);
    const Vec3 eye(-128, 256, 128);
    const auto brightnessBeside = [&](double yaw, int pixelsRight) {
        context().view.setCamera(Camera::at(eye, yaw, 0));
        const QImage shown = static_cast<QOpenGLWidget*>(top.widget.data())->grabFramebuffer();
        return shown.pixelColor(top.project(eye).value().toPoint() + QPoint(pixelsRight, 0)).value();
    };
    EXPECT_GT(brightnessBeside(0, 0), 200);
    EXPECT_GT(brightnessBeside(0, 14), brightnessBeside(180, 14) + 25);
    EXPECT_GT(brightnessBeside(180, -14), brightnessBeside(0, -14) + 25);
}

TEST_F(Legibility, TheTutorialsEntitiesAreInSightWithoutASearch) {
    openRoom();
    ASSERT_TRUE(clickTab("Entities"));
    const auto* list = listOf("entities");
    for (const char* name : {"info_player_start", "light", "Guard"}) {
        EXPECT_TRUE(list->viewport()->rect().contains(list->visualRect(tile("entities", name)).center())) << name;
    }
}

} // namespace
} // namespace trichord::test
