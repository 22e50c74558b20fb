#pragma once

#include "editor/api/debugger.h"
#include "tests/gui/editor_test.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QMenu>
#include <QTabBar>
#include <QTest>

namespace trichord::test {

class DebuggerTest : public EditorTest {
public:
    /// In the room, a homing missile passes a drone that is 30° off its nose and outside its 10° cone.
    static constexpr const char* kNearMiss = R"({"version": 1, "level": "room.map", "seconds": 3, "level_robots": false,
        "rows": {"projectiles": [{"Name": "Homing", "homing_fov": "10deg"}]},
        "actors": [{"name": "pilot", "ship": "Pyro-GL", "position": [-400, 0, 128],
                    "controls": [{"at": 0, "fire": 1}, {"at": 0.1, "fire": 0}]},
                   {"name": "mark", "robot": "Drone", "position": [200, 260, 128]}]})";

    [[nodiscard]] Debugger& debugger() const { return debuggerOf(context()); }
    [[nodiscard]] const Replay& replay() const { return *debugger().replay(); }
    [[nodiscard]] const Actor& flown() const { return *replay().world().find(debugger().ship()); }

    /// Until the level is built and the run is recorded.
    void settle() const {
        waitForBuild();
        ASSERT_TRUE(QTest::qWaitFor([this] { return !debugger().busy(); }, 300000));
        QApplication::processEvents();
    }

    std::filesystem::path openScenarioInRoom(const std::string& text = kNearMiss) {
        openRoom();
        auto file = folder.write("a.json", text);
        context().showScenario(file, 0);
        settle();
        EXPECT_NE(debugger().replay(), nullptr) << logged("").join('\n').toStdString();
        return file;
    }

    /// Indices into the run's events.
    [[nodiscard]] static std::vector<std::size_t> eventsOfKind(const Replay& run, EventKind kind) {
        std::vector<std::size_t> found;
        for (std::size_t index = 0; index < run.history().events().size(); ++index) {
            if (run.history().events()[index].kind == kind) {
                found.push_back(index);
            }
        }
        return found;
    }

    template <typename Widget = QAbstractButton>
    [[nodiscard]] Widget* named(const QString& id) const {
        return editor->window.findChild<Widget*>(id);
    }

    /// Our own widgets have no meta-object for `findChild` to go by.
    template <typename Widget>
    [[nodiscard]] Widget* customInDock(const QString& id) const {
        for (QWidget* child : named<QWidget>(id)->findChildren<QWidget*>()) {
            if (auto* found = dynamic_cast<Widget*>(child)) {
                return found;
            }
        }
        return nullptr;
    }

    void clickOn(QWidget* widget) const {
        QApplication::processEvents();
        ASSERT_FALSE(widget->visibleRegion().isEmpty()) << widget->objectName().toStdString();
        click(widget, widget->rect().center());
    }

    void bringForward(const QString& dock) const {
        context().showDock(dock);
        QApplication::processEvents();
    }

    /// With the arrow keys.
    void choose(QComboBox* box, int index) const {
        box->setFocus();
        for (int presses = 0; presses < box->count() && box->currentIndex() != index; ++presses) {
            press(box->currentIndex() < index ? Qt::Key_Down : Qt::Key_Up);
        }
    }

    /// Clicks a button that has a menu, and then the entry with that text.
    void chooseFromMenu(QWidget* button, const QString& text) const {
        bool chosen = false;
        QTimer poll;
        poll.callOnTimeout([&] {
            if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
                poll.stop();
                for (QAction* entry : menu->actions()) {
                    if (entry->text() == text && !std::exchange(chosen, true)) {
                        menu->setActiveAction(entry);
                    }
                }
                QTest::keyClick(menu, chosen ? Qt::Key_Return : Qt::Key_Escape);
            }
        });
        poll.start(1);
        clickOn(button);
        EXPECT_TRUE(chosen) << text.toStdString();
        settle();
    }
};

} // namespace trichord::test
