#pragma once

#include "tests/gui/browser_test.h"

#include <QApplication>
#include <QDockWidget>
#include <QScreen>
#include <QTabBar>
#include <QTest>
#include <QToolBar>

namespace trichord::test {

/// The editor as it first opens on a screen of 1366 × 768.
class LaptopTest : public BrowserTest {
public:
    /// What a window manager's frame leaves.
    static constexpr QSize kWindow{1358, 728};

    void SetUp() override {
        start();
        editor->window.resize(kWindow);
        ASSERT_TRUE(QTest::qWaitFor([this] { return editor->window.size() == kWindow; }));
        action("window.reset")->trigger();
        settleLayout();
    }

    static void settleLayout() {
        for (int round = 0; round < 5; ++round) {
            QApplication::processEvents();
        }
    }

    /// Clicks a panel's tab. False if no tab has that title.
    bool clickTab(const QString& title) const { // NOLINT(modernize-use-nodiscard)
        settleLayout();
        for (QTabBar* tabs : editor->window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly)) {
            for (int tab = 0; !tabs->visibleRegion().isEmpty() && tab < tabs->count(); ++tab) {
                if (tabs->tabText(tab) == title) {
                    click(tabs, tabs->tabRect(tab).center());
                    settleLayout();
                    return true;
                }
            }
        }
        return false;
    }

    void clickTool(const QString& mode) const {
        QWidget* button = editor->window.findChild<QToolBar*>("tools")->widgetForAction(action("mode." + mode));
        click(button, button->rect().center());
        settleLayout();
        ASSERT_EQ(context().mode()->id, mode);
    }

    /// Map Check's summary, once it is that of the level as it is.
    [[nodiscard]] QString checkSummary() const {
        EXPECT_TRUE(QTest::qWaitFor([&] { return !note("check").startsWith("Checking"); }, 300000));
        return note("check");
    }

    /// If TRICHORD_SCREENSHOTS names a folder, saves the window there as it is on the screen.
    void screenshot(const QString& name) const {
        if (const QString target = qEnvironmentVariable("TRICHORD_SCREENSHOTS"); !target.isEmpty()) {
            waitForBuild();
            // For Map Check, and the browsers' pictures.
            QTest::qWait(1500);
            const QPixmap window = editor->window.screen()->grabWindow(editor->window.winId());
            EXPECT_TRUE(
                window.scaledToWidth(1024, Qt::SmoothTransformation).save(target + '/' + name + ".jpg", "JPG", 85));
        }
    }
};

} // namespace trichord::test
