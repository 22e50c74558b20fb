#pragma once

#include "tests/gui/shaping_test.h"

#include <QMenu>
#include <QMenuBar>
#include <QOpenGLWidget>

namespace trichord::test {

/// Menus, hovering and double clicks, by mouse.
class GestureTest : public ShapingTest {
public:
    void useKeymap(Keymap keymap) const { context().editing.setOptions({.keymap = keymap}); }
    void undo() const { press(Qt::Key_Z, Qt::ControlModifier); }

    [[nodiscard]] QPoint placeIn(PaneKind kind, const Vec3& point) const {
        const Pane& pane = showPane(kind);
        return pane.widget->mapTo(&editor->window, pane.project(point).value().toPoint());
    }
    void hoverIn(PaneKind kind, const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseEvent(QTest::MouseMove, editor->window.windowHandle(), Qt::NoButton, modifiers,
                          placeIn(kind, point));
    }
    void doubleClickAt(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseDClick(editor->window.windowHandle(), Qt::LeftButton, modifiers,
                           placeIn(PaneKind::Perspective, point));
    }
    [[nodiscard]] QImage pictureOf(PaneKind kind) const {
        return static_cast<QOpenGLWidget*>(showPane(kind).widget.data())->grabFramebuffer();
    }

    /// Clicks a title in the menu bar, and then each item in turn.
    void chooseInMenu(const QStringList& path) const {
        QMenuBar* bar = editor->window.menuBar();
        QAction* title = itemNamed(*bar, path.front());
        ASSERT_NE(title, nullptr) << path.front().toStdString();
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(title).center());
        clickThrough(title->menu(), path.mid(1));
    }
    void chooseAfterRightClick(PaneKind kind, const Vec3& point, const QString& item) const {
        QTest::mouseClick(editor->window.windowHandle(), Qt::RightButton, {}, placeIn(kind, point));
        clickThrough(qobject_cast<QMenu*>(QApplication::activePopupWidget()), {item});
    }

private:
    static QAction* itemNamed(const QWidget& menu, const QString& name) {
        const QList<QAction*> items = menu.actions();
        const auto found = std::ranges::find(items, name, [](const QAction* item) { return item->text().remove('&'); });
        return found != items.end() ? *found : nullptr;
    }
    static void clickThrough(QMenu* menu, const QStringList& path) {
        for (const QString& name : path) {
            ASSERT_TRUE(menu != nullptr && QTest::qWaitFor([&] { return menu->isVisible(); }));
            QAction* item = itemNamed(*menu, name);
            ASSERT_TRUE(item != nullptr && item->isEnabled()) << name.toStdString();
            QMenu* next = item->menu();
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(item).center());
            menu = next;
        }
        QApplication::processEvents();
    }
};

} // namespace trichord::test
