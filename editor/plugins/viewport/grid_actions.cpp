#include "editor/plugins/viewport/pane_grid.h"

#include <QAction>
#include <QCryptographicHash>
#include <QSettings>

#include <cmath>

namespace trichord {
namespace {

QString bookmarkKey(const EditorContext& context, int number) {
    const QByteArray file = QByteArray::fromStdString(context.workspace.level().file);
    return QString("bookmarks/%1/%2")
        .arg(QString::fromLatin1(QCryptographicHash::hash(file, QCryptographicHash::Sha1).toHex()))
        .arg(number);
}

void addBookmark(EditorContext& context, int number, std::vector<Action>& actions) {
    const auto digit = Qt::Key(Qt::Key_0 + number);
    const auto recall = [&context, number] {
        const QVariantList saved = QSettings().value(bookmarkKey(context, number)).toList();
        if (saved.size() != 5) {
            context.editing.say(QString("This level has no bookmark %1. Set it in View > Bookmarks").arg(number));
        } else {
            context.view.setCamera(Camera::at({saved[0].toDouble(), saved[1].toDouble(), saved[2].toDouble()},
                                              saved[3].toDouble(), saved[4].toDouble()));
        }
    };
    const auto store = [&context, number] {
        const Camera& camera = context.view.camera();
        QSettings().setValue(
            bookmarkKey(context, number),
            QVariantList{camera.position.x, camera.position.y, camera.position.z, camera.yaw(), camera.pitch()});
        context.editing.say(QString("Bookmark %1 is set").arg(number));
    };
    actions.push_back({.id = QString("level.bookmark%1").arg(number),
                       .text = QString("Go to Bookmark &%1").arg(number),
                       .section = 36,
                       .shortcuts = {digit},
                       .run = recall,
                       // In play the digits choose launchers.
                       .update = [&context](QAction& shown) { shown.setEnabled(!context.inGameView()); },
                       .trenchBroomShortcuts = QList<QKeySequence>{Qt::CTRL | digit},
                       .submenu = "Book&marks"});
    actions.push_back({.id = QString("level.set_bookmark%1").arg(number),
                       .text = QString("Set Bookmark %1").arg(number),
                       .section = 37,
                       .shortcuts = {Qt::CTRL | digit},
                       .run = store,
                       .trenchBroomShortcuts = QList<QKeySequence>{Qt::CTRL | Qt::ALT | digit},
                       .submenu = "Book&marks"});
}

} // namespace

std::vector<Action> gridAndBookmarkActions(EditorContext& context) {
    std::vector<Action> actions;
    Editing& editing = context.editing;
    const auto add = [&](Action action, std::function<void(EditOptions&)> change,
                         std::function<bool(const EditOptions&)> isOn = nullptr) {
        action.section = 36;
        action.submenu = "&Grid";
        action.run = [&editing, change = std::move(change)] {
            EditOptions options = editing.options();
            change(options);
            editing.setOptions(options);
        };
        action.update = [&context, isOn = std::move(isOn)](QAction& shown) {
            shown.setEnabled(!context.inGameView());
            shown.setCheckable(isOn != nullptr);
            shown.setChecked(isOn && isOn(context.editing.options()));
        };
        actions.push_back(std::move(action));
    };
    add({.id = "level.grid_finer",
         .text = "&Finer Grid",
         .shortcuts = {Qt::Key_BracketLeft},
         .trenchBroomShortcuts = QList<QKeySequence>{Qt::Key_Minus}},
        [](EditOptions& options) { options.grid = steppedGrid(options.grid, -1); });
    add({.id = "level.grid_coarser",
         .text = "&Coarser Grid",
         .shortcuts = {Qt::Key_BracketRight},
         .trenchBroomShortcuts = QList<QKeySequence>{Qt::Key_Plus, Qt::Key_Equal}},
        [](EditOptions& options) { options.grid = steppedGrid(options.grid, 1); });
    add(
        {.id = "level.snap", .text = "&Snap to Grid"}, [](EditOptions& options) { options.snap = !options.snap; },
        [](const EditOptions& options) { return options.snap; });
    add(
        {.id = "level.texture_lock", .text = "&Texture Lock", .help = "Textures move with their brushes"},
        [](EditOptions& options) { options.textureLock = !options.textureLock; },
        [](const EditOptions& options) { return options.textureLock; });
    for (int number = 1; number <= 9; ++number) {
        const double size = std::exp2(number - 1);
        add(
            {.id = QString("level.grid%1").arg(size),
             .text = QString("Grid of %1").arg(size),
             .trenchBroomShortcuts = QList<QKeySequence>{Qt::Key(Qt::Key_0 + number)}},
            [size](EditOptions& options) { options.grid = size; },
            [size](const EditOptions& options) { return options.grid == size; });
        addBookmark(context, number, actions);
    }
    for (Action& action : actions) {
        action.menu = "&View";
    }
    return actions;
}

} // namespace trichord
