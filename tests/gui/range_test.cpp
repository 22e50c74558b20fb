#include "editor/plugins/range/range_view.h"
#include "tests/gui/editor_test.h"
#include "tests/support/results.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QSpinBox>
#include <QTest>

namespace trichord::test {
namespace {

class FiringRangeDock : public EditorTest {
public:
    void SetUp() override {
        start();
        workspace().selectRow({"projectiles", *workspace().tables().table("projectiles")->indexOf("Homing")});
        QApplication::processEvents();
    }

    [[nodiscard]] RangeView& view() const { return dynamic_cast<RangeView&>(*inDock<QOpenGLWidget>("range")); }
    [[nodiscard]] double fov() const { return workspace().tables().find<ProjectileRow>("Homing")->homingFov; }
    template <typename Widget>
    [[nodiscard]] Widget* control(const char* name) const {
        return editor->window.findChild<Widget*>(name);
    }
    [[nodiscard]] QPoint rimAt(double degrees) const {
        return view().mapTo(&editor->window,
                            view().rimOnScreen(view().trials().at(0).cones.at(0), degrees, 0)->toPoint());
    }
};

TEST_F(FiringRangeDock, DraggingAConesRimEditsItsCellInOneUndoStep) {
    control<QSpinBox>("range.distance")->setValue(700);
    control<QSpinBox>("range.bearing")->setValue(20);
    const double before = fov();
    EXPECT_CONTAINS(label("range.outcome").toStdString(), "Hit for");

    QWindow* window = editor->window.windowHandle();
    QTest::mousePress(window, Qt::LeftButton, {}, rimAt(cosineToDegrees(before)));
    for (const double degrees : {30, 20, 10}) {
        QTest::mouseMove(window, rimAt(degrees));
        EXPECT_NEAR(cosineToDegrees(fov()), degrees, 1.5);
    }
    QTest::mouseRelease(window, Qt::LeftButton, {}, rimAt(10));
    EXPECT_CONTAINS(label("range.outcome").toStdString(), "never locked");

    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(fov(), before);
    EXPECT_FALSE(workspace().document().canUndo());
    EXPECT_CONTAINS(label("range.outcome").toStdString(), "Hit for");

    QTest::mousePress(window, Qt::LeftButton, {}, rimAt(cosineToDegrees(before)));
    QTest::mouseMove(window, rimAt(15));
    press(Qt::Key_Escape);
    QTest::mouseRelease(window, Qt::LeftButton, {}, rimAt(15));
    EXPECT_EQ(fov(), before);
}

TEST_F(FiringRangeDock, ItLoopsFollowsCellsComparesAndRestsWhileHidden) {
    const QImage atFirst = view().grabFramebuffer();
    context().clock.advance(0.6);
    EXPECT_GT(differingPixels(view().grabFramebuffer(), atFirst), 10);
    context().clock.advance(view().trials().at(0).seconds);
    EXPECT_EQ(view().time(), 0);

    const std::string launcher = weaponsUsing(workspace().tables(), "projectiles", "Homing").at(0).launcher;
    must(workspace().setCell({"launchers", *workspace().tables().table("launchers")->indexOf(launcher)},
                             "modes.0.spinup_time", 350));
    EXPECT_CONTAINS(control<QWidget>("range.timing")->toolTip().toStdString(), "spin-up 350 ms");

    control<QComboBox>("range.rival")->setCurrentIndex(2);
    control<QComboBox>("range.target")->setCurrentText("Crossing target");
    ASSERT_EQ(view().trials().size(), 2U);
    EXPECT_TRUE(view().trials()[0].hit);
    EXPECT_FALSE(view().trials()[1].hit);

    context().showDock("outliner");
    QApplication::processEvents();
    QApplication::processEvents();
    context().clock.advance(0.5);
    EXPECT_EQ(view().time(), 0);
}

TEST_F(FiringRangeDock, ItsButtonEnlargesItAndPutsItBack) {
    const auto areaAfterClick = [&] {
        control<QAbstractButton>("range.enlarge")->click();
        QTest::qWait(50);
        return view().width() * view().height();
    };
    const int usual = view().width() * view().height();
    EXPECT_GT(areaAfterClick(), 2 * usual);
    EXPECT_EQ(view().trials().size(), 1U);
    EXPECT_NEAR(areaAfterClick(), usual, 0.2 * usual);
    EXPECT_FALSE(view().visibleRegion().isEmpty());
}

} // namespace
} // namespace trichord::test
