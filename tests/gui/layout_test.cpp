#include "tests/gui/laptop_test.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenuBar>
#include <QOpenGLWidget>
#include <QProgressBar>
#include <QScrollArea>
#include <QStatusBar>
#include <QTableView>
#include <QToolBar>

namespace trichord::test {
namespace {

bool scrolls(const QWidget& widget) {
    for (const QWidget* above = widget.parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (qobject_cast<const QScrollArea*>(above) != nullptr) {
            return true;
        }
    }
    return false;
}

/// What the widget needs to show all that it says. Empty for one that can do with any size.
QSize neededBy(const QWidget& widget) {
    if (const auto* label = qobject_cast<const QLabel*>(&widget); label != nullptr && !label->text().isEmpty()) {
        return label->wordWrap() ? QSize(1, label->heightForWidth(label->width())) : label->sizeHint();
    }
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget); button && !button->text().isEmpty()) {
        return button->sizeHint();
    }
    if (const auto* box = qobject_cast<const QComboBox*>(&widget)) {
        constexpr int kArrowAndMargins = 24;
        return {box->fontMetrics().horizontalAdvance(box->currentText()) + kArrowAndMargins, box->sizeHint().height()};
    }
    if (qobject_cast<const QTabBar*>(&widget) != nullptr || qobject_cast<const QToolBar*>(&widget) != nullptr) {
        return widget.sizeHint();
    }
    const QSize twoDigits = widget.fontMetrics().size(0, "00");
    return qobject_cast<const QLineEdit*>(&widget) != nullptr ? twoDigits : QSize();
}

/// The controls on show that are smaller than their text, or stick out of what holds them.
QStringList clippedIn(const QWidget& root) {
    QStringList clipped;
    for (const QWidget* widget : root.findChildren<QWidget*>()) {
        const QRect place(widget->mapTo(&root, QPoint()), widget->size());
        const QSize needed = neededBy(*widget);
        if (needed.isEmpty() || widget->window() != &root || !widget->isVisible() || !root.rect().intersects(place)) {
            continue;
        }
        const bool sticksOut = !scrolls(*widget) && !widget->parentWidget()->rect().contains(widget->geometry());
        if (sticksOut || widget->width() < needed.width() || widget->height() < needed.height()) {
            clipped << QString("%1 %2 \"%3\" has %4×%5 and needs %6×%7")
                           .arg(widget->metaObject()->className(), widget->objectName(),
                                widget->property("text").toString() + widget->property("currentText").toString())
                           .arg(widget->width())
                           .arg(widget->height())
                           .arg(needed.width())
                           .arg(needed.height());
        }
    }
    return clipped;
}

class Layout : public LaptopTest {
public:
    [[nodiscard]] QDockWidget& frameOf(const QString& id) const {
        return *editor->window.findChild<QDockWidget*>(id + ".dock");
    }
    void expectNothingClipped(const QString& state) const {
        settleLayout();
        screenshot(state);
        EXPECT_EQ(editor->window.size(), kWindow) << state.toStdString();
        EXPECT_EQ(clippedIn(editor->window).join('\n'), "") << state.toStdString();
    }
    void expectEveryPanelWhole(const QString& state) const {
        for (const auto& dock : context().docks.items()) {
            if (!dock->title.isEmpty()) {
                context().showDock(dock->id);
                expectNothingClipped(state + '_' + dock->id);
            }
        }
    }
};

TEST_F(Layout, NothingIsClippedInAnEmptyEditor) {
    EXPECT_FALSE(editor->window.statusBar()->findChild<QProgressBar*>()->isVisible());
    expectEveryPanelWhole("empty");
    const auto* start = editor->window.findChild<QWidget*>("start");
    EXPECT_TRUE(start->isAncestorOf(editor->window.childAt(start->geometry().center())));
}

TEST_F(Layout, NoPanelOrToolIsClippedWithALevelOpen) {
    openRoom();
    workspace().select({.entities = {entityOfClass("info_player_start")}, .brushes = {BrushId{2}}});
    expectEveryPanelWhole("room");
    for (const auto& mode : context().modes.items()) {
        if (!mode->text.isEmpty()) {
            context().activateMode(mode->id);
            expectNothingClipped("tool_" + mode->id);
        }
    }
}

TEST_F(Layout, TheTableAndTheRangeHaveRoomToWorkIn) {
    workspace().selectRow({"projectiles", 0});
    expectNothingClipped("weapon");
    const auto* grid = inDock<QTableView>("tables");
    EXPECT_GE(grid->viewport()->height() / grid->rowHeight(0), 5);
    EXPECT_GE(inDock<QOpenGLWidget>("range")->visibleRegion().boundingRect().height(), 160);
}

TEST_F(Layout, APanelHasATabOrATitleBarButNotBoth) {
    const auto titleHeight = [this](const QString& id) {
        settleLayout();
        return frameOf(id).widget()->y();
    };
    EXPECT_EQ(titleHeight("outliner"), 0);
    for (QDockWidget* other : editor->window.tabifiedDockWidgets(&frameOf("outliner"))) {
        other->close();
    }
    EXPECT_GT(titleHeight("outliner"), 10);
    action("window.reset")->trigger();
    EXPECT_EQ(titleHeight("outliner"), 0);
}

TEST_F(Layout, APanelBehindOneThatIsAbsentGetsAPlaceOfItsOwn) {
    const auto add = [this](const QString& id, const QString& behind) {
        return context().docks.add({.id = id, .title = id, .behind = behind, .create = [] { return new QLabel("a"); }});
    };
    const Registration follower = add("follower", "orphan");
    const Registration orphan = add("orphan", "absent");
    action("window.reset")->trigger();
    settleLayout();
    EXPECT_EQ(editor->window.dockWidgetArea(&frameOf("orphan")), Qt::RightDockWidgetArea);
    EXPECT_FALSE(frameOf("orphan").geometry().intersects(editor->window.menuBar()->geometry()));
    EXPECT_EQ(editor->window.tabifiedDockWidgets(&frameOf("orphan")), QList{&frameOf("follower")});
}

} // namespace
} // namespace trichord::test
