#pragma once

#include "editor/api/extensions.h"

#include <QTimer>

class QDockWidget;
class QMainWindow;

namespace trichord {

/// Where the panels round the viewport go by default, and how their frames look.
class DockLayout : public QObject {
public:
    /// The window owns it.
    explicit DockLayout(QMainWindow& window);

    /// Puts the widget in a frame named "ID.dock", in its default place.
    QDockWidget& add(const Dock& dock, QWidget* widget);
    /// Call it before deleting the frame.
    void remove(const Dock& dock);
    void reset();

private:
    struct Panel {
        const Dock* dock;
        QDockWidget* frame;
    };

    /// The panel whose tab group this one starts in. That is itself if what it goes behind is absent.
    [[nodiscard]] const Panel& leaderOf(const Panel& panel) const;
    void tuckBehindLeader(const Panel& panel);
    void shareOut(DockArea area);
    /// A panel that has a tab does without its title bar, which would only repeat the tab.
    void showOrHideTitles();

    QMainWindow& m_window;
    std::vector<Panel> m_panels;
    QTimer m_titlesDue;
};

} // namespace trichord
