#include "editor/app/dock_layout.h"

#include <QApplication>
#include <QDockWidget>
#include <QMainWindow>

#include <numeric>

namespace trichord {
namespace {

/// Room for five rows of a table, or a row of a browser's tiles, on a laptop's screen.
constexpr int kLeastBottomHeight = 260;
constexpr int kLeastSideWidth = 320;
constexpr int kMostSideWidth = 400;
constexpr int kDragPollMilliseconds = 50;

Qt::DockWidgetArea sideOf(DockArea area) {
    if (area == DockArea::Left) {
        return Qt::LeftDockWidgetArea;
    }
    return area == DockArea::Bottom ? Qt::BottomDockWidgetArea : Qt::RightDockWidgetArea;
}

} // namespace

DockLayout::DockLayout(QMainWindow& window) : QObject(&window), m_window(window) {
    // Grouped dragging is what lets a panel be dragged by its tab.
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks | QMainWindow::GroupedDragging);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_titlesDue.setSingleShot(true);
    m_titlesDue.callOnTimeout([this] { showOrHideTitles(); });
}

QDockWidget& DockLayout::add(const Dock& dock, QWidget* widget) {
    auto* frame = new QDockWidget(dock.title, &m_window);
    frame->setObjectName(dock.id + ".dock");
    frame->setWidget(widget);
    m_window.addDockWidget(sideOf(dock.area), frame);
    tuckBehindLeader(m_panels.emplace_back(Panel{&dock, frame}));
    const auto moved = [this] { m_titlesDue.start(0); };
    connect(frame, &QDockWidget::dockLocationChanged, this, moved);
    connect(frame, &QDockWidget::topLevelChanged, this, moved);
    connect(frame, &QDockWidget::visibilityChanged, this, moved);
    return *frame;
}

void DockLayout::remove(const Dock& dock) {
    std::erase_if(m_panels, [&](const Panel& panel) { return panel.dock == &dock; });
    m_titlesDue.start(0);
}

const DockLayout::Panel& DockLayout::leaderOf(const Panel& panel) const {
    const Panel* leader = &panel;
    for (std::size_t steps = 0; steps < m_panels.size(); ++steps) {
        const auto front =
            std::ranges::find(m_panels, leader->dock->behind, [](const Panel& each) { return each.dock->id; });
        if (front == m_panels.end()) {
            return *leader;
        }
        leader = &*front;
    }
    // They go behind each other in a ring.
    return panel;
}

void DockLayout::tuckBehindLeader(const Panel& panel) {
    if (QDockWidget* front = leaderOf(panel).frame; front != panel.frame) {
        m_window.tabifyDockWidget(front, panel.frame);
        front->raise();
    }
}

void DockLayout::reset() {
    const auto follows = [this](const Panel& panel) { return &leaderOf(panel) != &panel; };
    for (const Panel& panel : m_panels) {
        // One in a floating group of tabs comes home only by being added.
        if (panel.frame->parentWidget() != &m_window) {
            m_window.addDockWidget(sideOf(panel.dock->area), panel.frame);
        }
        // Left beside the docks that they go behind, even for a moment, they would widen the window.
        if (follows(panel)) {
            m_window.removeDockWidget(panel.frame);
        }
    }
    for (const DockArea area : {DockArea::Left, DockArea::Right, DockArea::Bottom}) {
        shareOut(area);
    }
    for (const Panel& panel : m_panels) {
        if (follows(panel)) {
            panel.frame->setFloating(false);
            panel.frame->show();
            tuckBehindLeader(panel);
        }
    }
    m_titlesDue.start(0);
}

void DockLayout::shareOut(DockArea area) {
    const bool across = area == DockArea::Bottom;
    QList<QDockWidget*> frames;
    QList<int> lengths;
    for (const Panel& panel : m_panels) {
        if (panel.dock->area == area && &leaderOf(panel) == &panel) {
            frames << panel.frame;
            lengths << panel.dock->weight;
            panel.frame->setFloating(false);
            m_window.addDockWidget(sideOf(area), panel.frame, across ? Qt::Horizontal : Qt::Vertical);
            panel.frame->show();
        }
    }
    const int height = m_window.height();
    const int sideWidth = std::clamp(m_window.width() / 5, kLeastSideWidth, kMostSideWidth);
    const int bottomHeight = std::max(height * 3 / 10, std::min(kLeastBottomHeight, height * 2 / 5));
    const int totalWeight = std::max(std::accumulate(lengths.begin(), lengths.end(), 0), 1);
    for (int& length : lengths) {
        length = length * (across ? m_window.width() - sideWidth : height) / totalWeight;
    }
    m_window.resizeDocks(frames, lengths, across ? Qt::Horizontal : Qt::Vertical);
    m_window.resizeDocks(frames, QList<int>(frames.size(), across ? bottomHeight : sideWidth),
                         across ? Qt::Vertical : Qt::Horizontal);
}

void DockLayout::showOrHideTitles() {
    const auto floats = [](const Panel& panel) { return panel.frame->isFloating(); };
    // A new title bar remakes a floating panel's window, which would end its drag.
    if (QApplication::mouseButtons() != Qt::NoButton && std::ranges::any_of(m_panels, floats)) {
        m_titlesDue.start(kDragPollMilliseconds);
        return;
    }
    for (const Panel& panel : m_panels) {
        QDockWidget& frame = *panel.frame;
        const bool hasTab = !frame.isFloating() &&
                            std::ranges::any_of(m_window.tabifiedDockWidgets(&frame), std::not_fn(&QWidget::isHidden));
        if (QWidget* blank = frame.titleBarWidget(); hasTab != (blank != nullptr)) {
            frame.setTitleBarWidget(hasTab ? new QWidget : nullptr);
            delete blank;
        }
    }
}

} // namespace trichord
