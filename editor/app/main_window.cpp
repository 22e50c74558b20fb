#include "editor/app/main_window.h"

#include "editor/api/input.h"
#include "editor/api/keymap.h"
#include "editor/app/dock_layout.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QKeyEvent>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace trichord {
namespace {

constexpr QSize kDefaultSize(1600, 940);
constexpr int kMessageMilliseconds = 6000;

/// From the general to the particular, and then to trying the level. Other menus follow.
int placeOfMenu(QString title) {
    static const QStringList kOrder{"File",   "Edit",      "View",  "Select", "Tools", "Brush",    "Surface",
                                    "Entity", "Landscape", "Table", "Build",  "Play",  "Scenario", "Overlays"};
    const qsizetype place = kOrder.indexOf(title.remove('&'));
    return static_cast<int>(place >= 0 ? place : kOrder.size());
}

/// Adds a separator before each new section.
void appendInSection(QWidget& bar, QAction* action, int section, std::map<QWidget*, int>& lastSections) {
    if (const auto [last, isFirst] = lastSections.try_emplace(&bar, section); last->second != section) {
        last->second = section;
        auto* separator = new QAction(&bar);
        separator->setSeparator(true);
        bar.addAction(separator);
    }
    bar.addAction(action);
}

/// Gives an open menu or list every key. The focus stays in the pane behind it, whose shortcuts would otherwise win.
class PopupKeys : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || QApplication::activePopupWidget() == nullptr) {
            return false;
        }
        event->accept();
        return true;
    }
};

} // namespace

MainWindow::MainWindow(EditorContext& context)
    : m_context(context), m_layout(new DockLayout(*this)), m_toolbar(addToolBar("Toolbar")),
      m_tools(new QToolBar("Tools", this)), m_windowMenu(new QMenu("&Window", this)), m_hint(new QLabel) {
    context.window = this;
    qApp->installEventFilter(new PopupKeys(this));
    m_toolbar->setObjectName("toolbar");
    m_toolbar->setMovable(false);
    m_toolbar->setIconSize({20, 20});
    m_toolbar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_tools->setObjectName("tools");
    m_tools->setMovable(false);
    m_tools->setIconSize({20, 20});
    addToolBar(Qt::LeftToolBarArea, m_tools);
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusBar()->addWidget(m_hint, 1);
    statusBar()->setSizeGripEnabled(false);
    menuBar()->addMenu(m_windowMenu);
    m_windowMenu->addAction("&Reset Layout", this, [this] { resetLayout(); })->setObjectName("window.reset");
    m_windowMenu->addSeparator();
    m_windowMenu->addAction(m_toolbar->toggleViewAction());
    m_windowMenu->addAction(m_tools->toggleViewAction());

    m_connections.push_back(context.actions.itemAdded.connect([this](const Action& action) { addAction(action); }));
    m_connections.push_back(context.actions.itemRemoved.connect([this](const Action& action) {
        delete m_actions.extract(&action).mapped();
        if (isVisible()) {
            arrangeActions();
        }
    }));
    m_connections.push_back(context.modes.itemAdded.connect([this](const Mode& mode) { addMode(mode); }));
    m_connections.push_back(
        context.modes.itemRemoved.connect([this](const Mode& mode) { m_modeActions.erase(&mode); }));
    m_connections.push_back(context.editing.optionsChanged.connect([this] { bindKeys(); }));
    m_connections.push_back(context.editing.say.connect(
        [this](const QString& text) { statusBar()->showMessage(text, kMessageMilliseconds); }));
    m_connections.push_back(context.docks.itemAdded.connect([this](const Dock& dock) { addDock(dock); }));
    m_connections.push_back(context.docks.itemRemoved.connect([this](const Dock& dock) { removeDock(dock); }));
    m_connections.push_back(context.showDock.connect([this](const QString& id) { showDock(id); }));
    m_connections.push_back(context.stateChanged.connect([this] { refresh(); }));
    refresh();
}

void MainWindow::addAction(const Action& action) {
    auto* added = new QAction(action.text, this);
    added->setObjectName(action.id);
    added->setShortcuts(shortcutsOf(action, m_context.editing.options().keymap));
    if (hasPaneKeys(action)) {
        added->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        if (centralWidget() != nullptr) {
            centralWidget()->addAction(added);
        }
    }
    added->setStatusTip(action.help);
    if (!action.icon.isEmpty()) {
        added->setIcon(QIcon(action.icon));
        // Toolbar buttons keep their width when `update` changes the text.
        added->setIconText(" " + added->iconText().remove("…"));
    }
    connect(added, &QAction::triggered, this, action.run);
    m_actions[&action] = added;
    // At startup there are hundreds, which `restoreLayout` arranges at once.
    if (isVisible()) {
        arrangeActions();
        refresh();
    }
}

void MainWindow::addMode(const Mode& mode) {
    if (mode.text.isEmpty()) {
        return;
    }
    const auto enter = [this, &mode] {
        const bool toggles = mode.toggles || m_context.editing.options().keymap == Keymap::TrenchBroom;
        m_context.activateMode(toggles && m_context.mode() == &mode ? QString() : mode.id);
        if (QWidget* pane = m_context.view.pane().widget) {
            pane->setFocus();
        }
        refresh();
    };
    const auto update = [this, &mode](QAction& action) {
        action.setCheckable(true);
        action.setChecked(m_context.mode() == &mode);
        action.setEnabled(!m_context.inGameView());
    };
    m_modeActions[&mode] = m_context.actions.add({.id = "mode." + mode.id,
                                                  .text = mode.text,
                                                  .menu = "Tools",
                                                  .section = 39,
                                                  .icon = mode.icon,
                                                  .shortcuts = mode.shortcuts,
                                                  .help = mode.hint,
                                                  .run = enter,
                                                  .update = update,
                                                  .trenchBroomShortcuts = mode.trenchBroomShortcuts});
}

void MainWindow::bindKeys() {
    for (const auto& [action, shown] : m_actions) {
        shown->setShortcuts(shortcutsOf(*action, m_context.editing.options().keymap));
    }
    refresh();
}

/// A letter of another alphabet matches no shortcut, so it stands for the Latin one in its place.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() > Qt::Key_ydiaeresis && event->key() < Qt::Key_Escape) {
        const QKeySequence keys(QKeyCombination(event->modifiers(), Qt::Key(keyByPosition(*event))));
        const bool inPane = centralWidget() != nullptr && centralWidget()->isAncestorOf(focusWidget());
        const QList<QAction*> ofFocus = focusWidget() != nullptr ? focusWidget()->actions() : QList<QAction*>();
        for (const auto& [action, shown] : m_actions) {
            if (shown->isEnabled() && shown->shortcuts().contains(keys) &&
                (inPane || !hasPaneKeys(*action) || ofFocus.contains(shown))) {
                shown->trigger();
                return;
            }
        }
    }
    QMainWindow::keyPressEvent(event);
}

void MainWindow::arrangeActions() {
    for (const auto& [title, menu] : std::exchange(m_menus, {})) {
        delete menu;
    }
    for (QAction* action : m_toolbar->actions()) {
        m_toolbar->removeAction(action);
        if (action->isSeparator()) {
            delete action;
        }
    }
    m_tools->clear();
    std::map<std::pair<QMenu*, QString>, QMenu*> submenus;
    auto sorted = m_context.actions.items();
    std::ranges::stable_sort(sorted, {}, [](const auto& action) { return action->section; });
    std::map<QWidget*, int> lastSections;
    for (const auto& action : sorted) {
        QMenu*& menu = m_menus[QString(action->menu).remove('&')];
        if (menu == nullptr) {
            menu = new QMenu(action->menu, this);
            const QList<QAction*> titles = menuBar()->actions();
            const auto later = std::ranges::find_if(
                titles, [&](const QAction* title) { return placeOfMenu(title->text()) > placeOfMenu(action->menu); });
            QAction* next = later != titles.end() ? *later : m_windowMenu->menuAction();
            menuBar()->insertMenu(action->menu == "&Help" ? nullptr : next, menu);
        }
        QMenu* holder = menu;
        if (!action->submenu.isEmpty()) {
            QMenu*& submenu = submenus[{menu, action->submenu}];
            if (submenu == nullptr) {
                submenu = new QMenu(action->submenu, menu);
                appendInSection(*menu, submenu->menuAction(), action->section, lastSections);
            }
            holder = submenu;
        }
        appendInSection(*holder, m_actions.at(action.get()), action->section, lastSections);
        if (!action->icon.isEmpty() && action->id.startsWith("mode.")) {
            m_tools->addAction(m_actions.at(action.get()));
        } else if (!action->icon.isEmpty()) {
            appendInSection(*m_toolbar, m_actions.at(action.get()), action->section, lastSections);
        }
    }
}

void MainWindow::addDock(const Dock& dock) {
    QWidget* widget = dock.create();
    widget->setObjectName(dock.id);
    if (dock.area == DockArea::Centre) {
        setCentralWidget(widget);
        for (const auto& [action, shown] : m_actions) {
            if (hasPaneKeys(*action)) {
                widget->addAction(shown);
            }
        }
    } else if (dock.area == DockArea::StatusBar) {
        statusBar()->addPermanentWidget(widget);
    } else {
        QDockWidget& frame = m_layout->add(dock, widget);
        m_windowMenu->addAction(frame.toggleViewAction());
        widget = &frame;
    }
    m_docks[&dock] = widget;
}

void MainWindow::removeDock(const Dock& dock) {
    m_layout->remove(dock);
    // A second dock in the centre has already replaced, and deleted, the first.
    delete m_docks.extract(&dock).mapped().data();
}

void MainWindow::showDock(const QString& id) {
    if (auto* frame = findChild<QDockWidget*>(id + ".dock")) {
        frame->show();
        frame->raise();
    }
}

void MainWindow::resetLayout() {
    m_toolbar->show();
    m_tools->show();
    m_layout->reset();
}

void MainWindow::restoreLayout() {
    arrangeActions();
    refresh();
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray())) {
        // The window manager's frame is not known until the window shows.
        constexpr QSize kFrame(8, 40);
        resize(kDefaultSize.boundedTo(screen()->availableSize() - kFrame));
    }
    if (!restoreState(settings.value("window/layout").toByteArray())) {
        resetLayout();
    }
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!std::ranges::all_of(m_context.closeGuards.items(), [](const auto& mayClose) { return (*mayClose)(); })) {
        event->ignore();
        return;
    }
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", saveState());
}

void MainWindow::refresh() {
    for (const auto& [action, shown] : m_actions) {
        if (action->update) {
            action->update(*shown);
        }
        const QString keys = shown->shortcut().toString(QKeySequence::NativeText);
        const QString name = shown->text().remove('&').toHtmlEscaped();
        shown->setToolTip(
            QString("<nobr><b>%1</b> &nbsp;%2</nobr><br>%3").arg(name, keys, action->help.toHtmlEscaped()));
    }
    const Mode* mode = m_context.mode();
    m_hint->setText(mode != nullptr ? mode->hintIn(m_context.editing.options().keymap) : QString());
    setWindowTitle(QString::fromStdString(m_context.workspace.title()) + "[*] – Trichord");
    setWindowModified(m_context.workspace.modified());
}

} // namespace trichord
