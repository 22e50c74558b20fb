#include "tests/gui/editor_test.h"

#include "core/model/brush_geometry.h"
#include "importers/wad/palette.h"
#include "importers/wad/wad_file.h"

#include <QLineEdit>
#include <QListWidget>
#include <QOpenGLWidget>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QTreeView>
#include <QWindow>

namespace trichord::test {
namespace {

constexpr int kPatienceMilliseconds = 300000;

std::string roomWad() {
    constexpr int kSize = 16;
    const auto plain = [](const char* name, std::uint8_t index) {
        return Texture{name, kSize, kSize, std::vector<std::uint8_t>(kSize * kSize * 85 / 64, index)};
    };
    Texture fence = plain("{fence", 3);
    // The upper half is a hole.
    std::fill_n(fence.pixels.begin(), kSize * kSize / 2, 255);
    // Each row begins with red and then colour 0, and ends with green. As a sky, the green shows through colour 0.
    const auto stripes = [&](const char* name) {
        Texture texture = plain(name, 2);
        for (int row = 0; row < kSize; ++row) {
            std::ranges::copy(std::array{1, 1, 1, 1, 0, 0, 0, 0}, texture.pixels.begin() + row * kSize);
        }
        return texture;
    };
    Palette palette{120, 120, 120, 120, 0, 0, 0, 120, 0, 0, 0, 120};
    std::fill_n(palette.begin() + 3 * kFirstFullbright, 2, 200);
    return formatWad(std::array{plain("white", 0), plain("red", 1), plain("green", 2), fence,
                                plain("glow", kFirstFullbright), stripes("*stripes"), stripes("sky_stripes")},
                     palette)
        .value();
}

Level roomLevel() {
    Level level;
    const EntityId world = level.add(Entity{{{"classname", "worldspawn"}, {"wad", "room.wad"}}});
    level.add(boxBrush(world, {{-512, -512, -16}, {512, 512, 0}}, "red"));
    level.add(boxBrush(world, {{512, -512, 0}, {528, 512, 256}}, "green"));
    level.add(boxBrush(world, {{-512, -512, 256}, {512, 512, 272}}, "white"));
    level.add(boxBrush(world, {{-528, -512, 0}, {-512, 512, 256}}, "white"));
    level.add(boxBrush(world, {{-512, 512, 0}, {512, 528, 256}}, "white"));
    level.add(boxBrush(world, {{-512, -528, 0}, {512, -512, 256}}, "white"));
    level.add(Entity{{{"classname", "info_player_start"}, {"origin", "-384 0 64"}}});
    level.add(Entity{{{"classname", "monster_ogre"}, {"origin", "128 0 24"}}});
    return level;
}

QPoint inWindow(const QWidget* widget, QPoint at) {
    return widget->mapTo(widget->window(), at);
}

} // namespace

void EditorTest::start(std::vector<PluginSource> morePlugins) {
    editor.reset();
    QSettings().clear();
    editor = std::make_unique<Editor>(std::move(morePlugins));
    context().clock.stop();
    editor->window.show();
    editor->window.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&editor->window, kPatienceMilliseconds));
}

QAction* EditorTest::action(const QString& id) const {
    return editor->window.findChild<QAction*>(id);
}

QString EditorTest::label(const QString& id) const {
    return editor->window.findChild<QLabel*>(id)->text();
}

QString EditorTest::note(const QString& dock) const {
    QApplication::processEvents();
    return editor->window.findChild<QWidget*>(dock)->findChild<QLabel*>("note")->text();
}

std::filesystem::path EditorTest::openRoom(const std::function<void(Level&)>& change) {
    Level level = roomLevel();
    if (change) {
        change(level);
    }
    folder.write("room.wad", roomWad());
    auto path = folder.write("room.map", editor->core.formats().formatLevel(level, "room.map").value());
    open(path);
    return path;
}

void EditorTest::open(const std::filesystem::path& path) {
    const Result<> opened = context().open(path);
    ASSERT_TRUE(opened) << describe(opened.error());
    waitForBuild();
}

void EditorTest::waitForBuild() const {
    ASSERT_TRUE(QTest::qWaitFor([this] { return !context().builds.job.busy(); }, kPatienceMilliseconds));
}

EntityId EditorTest::entityOfClass(std::string_view classname) const {
    EntityId found;
    workspace().level().entities.forEach(
        [&](EntityId id, const Entity& entity) { found = entity.classname() == classname ? id : found; });
    return found;
}

void EditorTest::mouseDown(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) const {
    QTest::mousePress(editor->window.windowHandle(), button, modifiers, inWindow(viewport(), at));
}

void EditorTest::mouseMove(QPoint to) const {
    QTest::mouseMove(editor->window.windowHandle(), inWindow(viewport(), to));
}

void EditorTest::mouseUp(QPoint at, Qt::MouseButton button) const {
    QTest::mouseRelease(editor->window.windowHandle(), button, {}, inWindow(viewport(), at));
}

void EditorTest::click(QWidget* widget, QPoint at, Qt::KeyboardModifiers modifiers) const {
    QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, modifiers, inWindow(widget, at));
}

void EditorTest::click(QAbstractItemView* view, const QModelIndex& index, Qt::KeyboardModifiers modifiers) const {
    ASSERT_TRUE(index.isValid());
    QApplication::processEvents();
    view->scrollTo(index);
    click(view->viewport(), view->visualRect(index).center(), modifiers);
}

const Pane& EditorTest::showPane(PaneKind kind) const {
    const Pane& pane = context().view.panes[static_cast<std::size_t>(kind)];
    if (!pane.widget->isVisible()) {
        action("view.panes4")->trigger();
    }
    QApplication::processEvents();
    return pane;
}

void EditorTest::clickIn(PaneKind kind, const Vec3& point, Qt::KeyboardModifiers modifiers) const {
    const Pane& pane = showPane(kind);
    click(pane.widget, pane.project(point).value().toPoint(), modifiers);
}

void EditorTest::dragIn(PaneKind kind, const Vec3& from, const Vec3& to, Qt::KeyboardModifiers modifiers,
                        const std::function<void()>& midway) const {
    const Pane& pane = showPane(kind);
    const QPoint start = inWindow(pane.widget, pane.project(from).value().toPoint());
    const QPoint end = inWindow(pane.widget, pane.project(to).value().toPoint());
    QWindow* window = editor->window.windowHandle();
    QTest::mousePress(window, Qt::LeftButton, modifiers, start);
    for (const QPoint at : {(start + end) / 2, end}) {
        QTest::mouseEvent(QTest::MouseMove, window, Qt::NoButton, modifiers, at);
    }
    if (midway) {
        midway();
    }
    QTest::mouseRelease(window, Qt::LeftButton, modifiers, end);
}

void EditorTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(editor->window.windowHandle(), key, modifiers);
}

void EditorTest::hold(Qt::Key key, double seconds) const {
    QTest::keyPress(editor->window.windowHandle(), key);
    context().clock.advance(seconds);
    QTest::keyRelease(editor->window.windowHandle(), key);
}

void EditorTest::type(const QString& text) const {
    for (const QChar letter : text) {
        QTest::sendKeyEvent(QTest::Click, editor->window.windowHandle(), Qt::Key(letter.toUpper().unicode()), letter,
                            {});
    }
}

QModelIndex EditorTest::cell(const QString& table, const QString& row, const QString& field) const {
    const Table& shown = *workspace().tables().table(table.toStdString());
    const auto column = shown.schema().find(field.toStdString()) - shown.schema().fields.data();
    return inDock<QTableView>("tables")->model()->index(static_cast<int>(shown.indexOf(row.toStdString()).value()),
                                                        static_cast<int>(column));
}

void EditorTest::editCell(const QString& table, const QString& row, const QString& field, const QString& text) const {
    auto* tabs = inDock<QTabBar>("tables");
    for (int tab = 0; tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab) == table) {
            click(tabs, tabs->tabRect(tab).center());
        }
    }
    click(inDock<QTableView>("tables"), cell(table, row, field));
    type(text);
    press(Qt::Key_Return);
    QApplication::processEvents();
}

QModelIndex EditorTest::detail(const QString& path) const {
    const QAbstractItemModel* model = inDock<QTreeView>("details")->model();
    QModelIndex index;
    for (const QString& name : path.split('/')) {
        index = model->match(model->index(0, 0, index), Qt::DisplayRole, name, 1, Qt::MatchExactly).value(0);
    }
    return index.siblingAtColumn(1);
}

void EditorTest::editDetail(const QString& path, const QString& text) const {
    click(inDock<QTreeView>("details"), detail(path));
    type(text);
    press(Qt::Key_Return);
    QApplication::processEvents();
}

void EditorTest::clickLogEntry(const QString& text) const {
    auto* list = editor->window.findChild<QListWidget*>("log");
    const QList<QListWidgetItem*> items = list->findItems(text, Qt::MatchContains);
    ASSERT_FALSE(items.empty()) << "the log has only: " << logged("").join('\n').toStdString();
    click(list, list->indexFromItem(items.back()));
}

void EditorTest::withDialog(const std::function<void()>& cause, const std::function<void(QDialog&)>& answer) const {
    bool answered = false;
    QTimer poll;
    poll.callOnTimeout([&] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            poll.stop();
            answered = true;
            answer(*dialog);
        }
    });
    poll.start(1);
    cause();
    EXPECT_TRUE(answered) << "no dialog appeared";
    if (editor->window.isVisible()) {
        editor->window.activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&editor->window, kPatienceMilliseconds));
    }
}

void EditorTest::chooseFile(const std::function<void()>& cause, const std::filesystem::path& path) const {
    withDialog(cause, [&](QDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        name->setText(toQString(path.string()));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

QImage EditorTest::picture() const {
    QApplication::processEvents();
    return grab();
}

QImage EditorTest::grab() const {
    return static_cast<QOpenGLWidget*>(viewport())->grabFramebuffer();
}

QPoint EditorTest::onScreen(const Vec3& point) const {
    const Vec2 at = camera().project(point, context().view.size()).value();
    return QPointF(at.x, at.y).toPoint();
}

QStringList EditorTest::logged(const QString& text) const {
    QStringList messages;
    for (const LogEntry& entry : context().log.entries()) {
        messages << toQString(entry.diagnostic.message);
    }
    return messages.filter(text);
}

int countPixels(const QImage& image, const std::function<bool(QColor)>& matches) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            count += matches(image.pixel(x, y)) ? 1 : 0;
        }
    }
    return count;
}

int differingPixels(const QImage& first, const QImage& second) {
    EXPECT_EQ(first.size(), second.size());
    int count = 0;
    for (int y = 0; y < std::min(first.height(), second.height()); ++y) {
        for (int x = 0; x < std::min(first.width(), second.width()); ++x) {
            count += first.pixel(x, y) != second.pixel(x, y) ? 1 : 0;
        }
    }
    return count;
}

bool isRed(QColor colour) {
    return colour.red() > 60 && colour.red() > 2 * std::max(colour.green(), colour.blue());
}

bool isGreen(QColor colour) {
    return colour.green() > 60 && colour.green() > 2 * std::max(colour.red(), colour.blue());
}

} // namespace trichord::test
