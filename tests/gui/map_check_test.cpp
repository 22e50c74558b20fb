#include "core/check/finding.h"
#include "core/model/brush_geometry.h"
#include "tests/gui/editor_test.h"

#include <QTest>
#include <QThread>
#include <QToolButton>
#include <QTreeWidget>

namespace trichord::test {
namespace {

class CheckDock : public EditorTest {
public:
    [[nodiscard]] QTreeWidget* list() const { return inDock<QTreeWidget>("check"); }
    /// The summary, once it is that of the level as it is.
    [[nodiscard]] QString settled() const {
        EXPECT_TRUE(QTest::qWaitFor([&] { return !note("check").startsWith("Checking"); }, 120000));
        return note("check");
    }
    [[nodiscard]] QModelIndex row(const QString& text, int column = 0) const {
        return list()->indexFromItem(list()->findItems(text, Qt::MatchContains).value(0), column);
    }
    void push(const QString& name) const {
        auto* button = editor->window.findChild<QToolButton*>(name);
        click(button, button->rect().center());
    }
};

TEST_F(CheckDock, FindingsFollowEditsLeadToTheirObjectsAndAreFixedUndoably) {
    openRoom([](Level& level) {
        level.add(boxBrush(level.worldspawn(), {{-319.999969, 300, 0}, {-256, 364, 64}}, "white"));
        level.add(Entity{{{"classname", "light"}, {"origin", "520 0 128"}, {"target", "nobody"}}});
    });
    EXPECT_TRUE(settled().startsWith("3 warnings")) << note("check").toStdString();
    push("check_badge");
    ASSERT_TRUE(list()->isVisible());
    click(list(), row("-319.999969"));
    EXPECT_NEAR(workspace().selectionBounds().min.x, -319.999969, 1e-6);
    EXPECT_LT((onScreen({-288, 332, 32}) - viewport()->rect().center()).manhattanLength(), 6);

    click(list(), row("-319.999969", 1));
    EXPECT_EQ(workspace().selectionBounds().min.x, -320);
    EXPECT_TRUE(settled().startsWith("2 warnings"));
    push("fix");
    EXPECT_EQ(settled(), "No problems");
    press(Qt::Key_Z, Qt::ControlModifier);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_FALSE(workspace().modified());
    EXPECT_TRUE(settled().startsWith("3 warnings"));
}

TEST_F(CheckDock, AValidatorFromACorePluginRunsOffTheMainThread) {
    const Registration added =
        editor->core.addValidator({"thread", [](const CheckInput&) {
                                       const bool onMain = QThread::currentThread() == qApp->thread();
                                       return Findings{Finding{{Severity::Warning, onMain ? "main" : "worker"}}};
                                   }});
    openRoom();
    press(Qt::Key_K, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(settled().startsWith("1 warning"));
    EXPECT_TRUE(list()->isVisible());
    EXPECT_TRUE(row("worker").isValid());
}

TEST_F(CheckDock, ALeakIsNamedMarkedThroughWallsAndFollowedToItsHole) {
    openRoom([](Level& level) {
        // A hatch in the green wall, and a screen that hides it from the start.
        level.brushes.erase(BrushId{3});
        for (const Box& box : {Box{{512, -512, 0}, {528, 200, 256}}, Box{{512, 264, 0}, {528, 512, 256}},
                               Box{{512, 200, 0}, {528, 264, 96}}, Box{{512, 200, 160}, {528, 264, 256}},
                               Box{{200, -300, 0}, {216, 400, 256}}}) {
            level.add(boxBrush(level.worldspawn(), box, "white"));
        }
    });
    const Vec3 hole{520, 232, 128};
    EXPECT_TRUE(settled().startsWith("1 error"));
    context().view.setCamera(Camera::at({-300, 232, 128}, 0, 0));
    const QImage around = picture().copy(QRect(onScreen(hole) - QPoint(40, 10), QSize(50, 50)));
    EXPECT_GT(countPixels(around, [](QColor c) { return c.red() > c.blue() + 25 && c.green() > c.blue() + 20; }), 20);

    push("check_badge");
    click(list(), row("the level leaks"));
    EXPECT_EQ(workspace().selection().entities, std::set{context().builds.compiled()->leakEntity});
    click(list(), row("leaves the level"));
    EXPECT_LT(glm::distance(camera().position, hole), 200);

    press(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(camera().position, context().builds.compiled()->leakTrail.front());
    for (int frame = 0; frame < 130; ++frame) {
        context().clock.advance(0.1);
    }
    EXPECT_LT(glm::distance(camera().position, hole), 160);
    EXPECT_TRUE(camera().sees({hole, hole}, context().view.size()));
}

class WalkMode : public EditorTest {
public:
    void walk(Qt::Key key, double seconds) const {
        for (double done = 0; done < seconds; done += 0.05) {
            hold(key, 0.05);
        }
    }
};

TEST_F(WalkMode, ClimbsStepsJumpsOntoLedgesAndStopsAtWalls) {
    openRoom([](Level& level) {
        level.add(boxBrush(level.worldspawn(), {{-256, -512, 0}, {512, 512, 16}}, "white"));
        level.add(boxBrush(level.worldspawn(), {{256, -512, 16}, {512, 512, 48}}, "white"));
    });
    // The player's box is 32 wide, with its origin 24 above its feet and its eye 22 above that.
    press(Qt::Key_G, Qt::AltModifier);
    ASSERT_EQ(context().mode()->id, "walk");
    walk(Qt::Key_W, 4);
    EXPECT_NEAR(camera().position.x, 240, 1);
    EXPECT_NEAR(camera().position.z, 16 + 46, 1);
    QTest::keyPress(editor->window.windowHandle(), Qt::Key_W);
    walk(Qt::Key_Space, 0.2);
    walk(Qt::Key_W, 4);
    EXPECT_NEAR(camera().position.x, 496, 1);
    EXPECT_NEAR(camera().position.z, 48 + 46, 1);

    const QPoint middle = viewport()->rect().center();
    mouseMove(middle);
    mouseMove(middle - QPoint(50, 0));
    EXPECT_NEAR(camera().yaw(), 10, 0.5);
    press(Qt::Key_Escape);
    EXPECT_FALSE(context().inGameView());
    EXPECT_FALSE(workspace().modified());

    context().view.setCamera(Camera::at({0, 0, 2000}, 0, 0));
    press(Qt::Key_G, Qt::AltModifier | Qt::ShiftModifier);
    EXPECT_EQ(logged("no room for a player").size(), 1);
}

} // namespace
} // namespace trichord::test
