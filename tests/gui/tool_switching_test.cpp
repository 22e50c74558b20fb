#include "tests/gui/gesture_test.h"

namespace trichord::test {
namespace {

using ToolSwitching = GestureTest;

TEST_F(ToolSwitching, AnOpenMenuGetsTheLetterThatIsAlsoAToolsKey) {
    openRoom();
    QMenuBar* bar = editor->window.menuBar();
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(bar->actions().front()).center());
    ASSERT_TRUE(QTest::qWaitFor([] { return QApplication::activePopupWidget() != nullptr; }));
    withDialog([&] { type("e"); },
               [](QDialog& dialog) {
                   EXPECT_EQ(dialog.windowTitle(), "Export");
                   dialog.reject();
               });
    EXPECT_EQ(context().mode()->id, "select");
    hoverIn(PaneKind::Perspective, {512, 0, 128});
    type("e");
    EXPECT_EQ(context().mode()->id, "rotate");
}

TEST_F(ToolSwitching, AToolsKeyAgainLeavesItButUnrealsGizmosStay) {
    openRoom();
    const auto twice = [this](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        press(key, modifiers);
        const QString first = context().mode()->id;
        press(key, modifiers);
        return first + ", " + context().mode()->id;
    };
    EXPECT_EQ(twice(Qt::Key_E), "rotate, rotate");
    EXPECT_EQ(twice(Qt::Key_P, Qt::ShiftModifier), "paint, select");
    useKeymap(Keymap::TrenchBroom);
    EXPECT_EQ(twice(Qt::Key_R), "rotate, select");
    EXPECT_EQ(twice(Qt::Key_C), "clip, select");
    EXPECT_EQ(twice(Qt::Key_V), "vertex, select");
}

TEST_F(ToolSwitching, TheLevelKeepsItsPlaceOnScreenAndTheOptionsAreOnTop) {
    openRoom();
    const Vec3 corner(512, 512, 0);
    const QPoint before = placeIn(PaneKind::Top, corner);
    const auto* options = editor->window.findChild<QWidget*>("tool_options");
    for (const Qt::Key key : {Qt::Key_B, Qt::Key_C, Qt::Key_E}) {
        press(key);
        QApplication::processEvents();
        EXPECT_EQ(placeIn(PaneKind::Top, corner), before);
        const QPoint middle = options->mapTo(&editor->window, options->rect().center());
        EXPECT_TRUE(options->isAncestorOf(editor->window.childAt(middle)));
    }
}

} // namespace
} // namespace trichord::test
