#include "tests/gui/browser_test.h"

#include <QApplication>
#include <QLineEdit>
#include <QTest>
#include <QWindow>

namespace trichord::test {

void BrowserTest::clickNamed(const QString& name) const {
    QApplication::processEvents();
    auto* widget = editor->window.findChild<QWidget*>(name);
    ASSERT_TRUE(widget != nullptr && widget->isVisible()) << name.toStdString();
    click(widget, widget->rect().center());
}

void BrowserTest::retype(QWidget* field, const QString& text) const {
    QApplication::processEvents();
    click(field, field->rect().center());
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_Backspace);
    type(text);
}

void BrowserTest::search(const QString& dock, const QString& text) const {
    retype(inDock<QLineEdit>(dock), text);
}

QStringList BrowserTest::tiles(const QString& dock) const {
    const QAbstractItemModel& model = *listOf(dock)->model();
    QStringList names;
    for (int row = 0; row < model.rowCount(); ++row) {
        names << model.index(row, 0).data().toString();
    }
    return names;
}

QModelIndex BrowserTest::tile(const QString& dock, const QString& name) const {
    return listOf(dock)->model()->index(static_cast<int>(tiles(dock).indexOf(name)), 0);
}

void BrowserTest::carryTile(const QString& dock, const QString& name, QWidget* over, QPoint at) const {
    QApplication::processEvents();
    QListView* list = listOf(dock);
    ASSERT_TRUE(tile(dock, name).isValid());
    list->scrollTo(tile(dock, name));
    QWidget& window = editor->window;
    QTest::mousePress(window.windowHandle(), Qt::LeftButton, {},
                      list->viewport()->mapTo(&window, list->visualRect(tile(dock, name)).center()));
    QTest::mouseMove(window.windowHandle(), over->mapTo(&window, at));
}

void BrowserTest::dragTile(const QString& dock, const QString& name, QPoint at) const {
    carryTile(dock, name, viewport(), at);
    mouseUp(at, Qt::LeftButton);
}

void BrowserTest::dragInView(QPoint from, QPoint to) const {
    mouseDown(from, Qt::LeftButton);
    mouseMove((from + to) / 2);
    mouseMove(to);
    mouseUp(to, Qt::LeftButton);
}

} // namespace trichord::test
