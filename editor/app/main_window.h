#pragma once

#include "editor/api/editor_context.h"

#include <QLabel>
#include <QMainWindow>

#include <map>

namespace trichord {

class DockLayout;

/// Shows the actions and docks that plugins register. It has no feature of its own but the Window menu.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(EditorContext& context);

    /// The layout of the last run if there is one, otherwise the default. Call it once the plugins have started.
    void restoreLayout();

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addAction(const Action& action);
    void addMode(const Mode& mode);
    void bindKeys();
    void addDock(const Dock& dock);
    void removeDock(const Dock& dock);
    void showDock(const QString& id);
    void arrangeActions();
    void resetLayout();
    void refresh();

    EditorContext& m_context;
    DockLayout* m_layout;
    QToolBar* m_toolbar;
    QToolBar* m_tools;
    QMenu* m_windowMenu;
    QLabel* m_hint;
    std::map<QString, QMenu*> m_menus;
    std::map<const Action*, QAction*> m_actions;
    /// A QDockWidget, except in the centre and the status bar.
    std::map<const Dock*, QPointer<QWidget>> m_docks;
    std::map<const Mode*, Registration> m_modeActions;
    std::vector<Registration> m_connections;
};

} // namespace trichord
