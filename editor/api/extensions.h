#pragma once

#include "editor/api/editing.h"
#include "editor/render/frame.h"

#include <QKeySequence>
#include <QList>
#include <QString>

#include <functional>

class QAction;
class QEvent;
class QMimeData;
class QPainter;
class QWidget;

// What a plugin can add to the editor. Every callback that is not described as required may be left empty.
namespace trichord {

struct Action {
    /// Lasting and unique, such as "file.open".
    QString id;
    QString text;
    /// A menu's title, such as "&File". The menu appears with its first action.
    QString menu;
    /// Actions of one section stay together, and sections ascend, in menus and on the toolbar. Built-in actions use
    /// 0 to 99.
    int section = 100;
    /// An action with an icon is also on the toolbar.
    QString icon;
    QList<QKeySequence> shortcuts;
    QString help;
    /// Required.
    std::function<void()> run;
    /// Sets the action's text or enabled state whenever the editor's state has changed.
    std::function<void(QAction&)> update;
    /// In place of `shortcuts` in the TrenchBroom keymap.
    std::optional<QList<QKeySequence>> trenchBroomShortcuts;
    /// The title of a submenu of `menu`.
    QString submenu;
    /// Also in the menu that a right click in a pane opens.
    bool inContextMenu = false;
};

enum class DockArea : std::uint8_t { Centre, Left, Right, Bottom, StatusBar };

struct Dock {
    QString id;
    QString title;
    DockArea area = DockArea::Right;
    /// Its share of the area in the default layout.
    int weight = 1;
    /// Another dock's id, to start as a tab behind that one.
    QString behind;
    /// Required. The editor owns the widget, and deletes it when the dock is unregistered.
    std::function<QWidget*()> create;
};

/// What the mouse and keyboard do in the viewport. One mode is active; the first one registered is the default.
struct Mode {
    QString id;
    /// For the status bar.
    QString hint;
    /// Hides what only an editor shows: markers, triggers and the selection.
    bool gameView = false;
    /// Gets the viewport's mouse, wheel, key and focus events, and returns true for those that it used.
    std::function<bool(QEvent&)> handle;
    std::function<void()> enter;
    std::function<void()> leave;

    /// With a text, the mode is in the Tools menu as the action "mode.ID", and with an icon in the tool palette too.
    QString text;
    QString icon;
    QList<QKeySequence> shortcuts;
    std::optional<QList<QKeySequence>> trenchBroomShortcuts;
    /// Makes the widget that shows above the panes while the mode is active.
    std::function<QWidget*()> options;
    /// `handle` gets the 2D panes' events too; `View::pane` says whose. In any pane, what `handle` leaves moves the
    /// camera or becomes a click or a drag.
    bool everyPane = false;
    std::function<void(const PanePointer&)> click;
    /// Gets where the left button went down, once it has moved. Null leaves the drag to the camera.
    std::function<std::unique_ptr<PaneDrag>(const PanePointer&)> drag;
    /// In place of `hint` in the TrenchBroom keymap.
    QString trenchBroomHint;
    /// Choosing it while it is active goes back to the default mode, as with every mode in the TrenchBroom keymap.
    bool toggles = false;

    [[nodiscard]] const QString& hintIn(Keymap keymap) const {
        return keymap == Keymap::TrenchBroom && !trenchBroomHint.isEmpty() ? trenchBroomHint : hint;
    }
};

/// Offered each left drag in the select mode, before it moves the selection or draws a marquee.
struct DragStarter {
    QString id;
    /// Required. Null to pass.
    std::function<std::unique_ptr<PaneDrag>(const PanePointer&)> start;
    /// Offered only the drags that do not begin on the selection, after all the other starters.
    bool fallback = false;
};

/// Takes what is dragged into a pane, from a browser or from another program.
struct DropHandler {
    QString mimeType;
    /// Required.
    std::function<void(const QMimeData&, const PanePointer&)> drop;
    /// Adds shapes that show what a drop there would do. False refuses it, and the next handler is asked.
    std::function<bool(const QMimeData&, const PanePointer&, Scene&)> preview;
};

/// A way to draw the level, listed in the View menu and on the viewport's toolbar. The first one registered is the
/// default. Its plugin adds anything more with an overlay.
struct ViewMode {
    QString id;
    QString text;
    Shading shading = Shading::Unlit;
    /// As for an action. Built-in view modes use 30 and 31.
    int section = 32;
    QList<QKeySequence> shortcuts;
    QString help;
};

struct Overlay {
    QString id;
    /// Adds shapes in level space, to each pane in turn. The 2D panes leave out models.
    std::function<void(Scene&)> draw;
    /// Paints over the perspective pane's finished picture.
    std::function<void(QPainter&)> paint;
};

/// A section that the Details panel shows above the fields.
struct DetailsCustomisation {
    QString id;
    /// Required. Called whenever the selection or the project changes; null if it has nothing to say about them.
    std::function<QWidget*()> create;
};

} // namespace trichord
