#pragma once

#include "editor/api/editor_context.h"

#include <QLabel>
#include <QToolButton>

namespace trichord {

/// One of the view's options that is on or off.
struct ViewSwitch {
    QString id;
    QString text;
    QKeySequence shortcut;
    QString help;
    bool (*isOn)(const ViewOptions&);
    void (*flip)(ViewOptions&, const Camera&);
    bool onBar = true;

    void toggle(View& view) const;
};

[[nodiscard]] std::vector<ViewSwitch> viewSwitches();
void chooseViewMode(View& view, const ViewMode& mode);

/// The strip above the viewport: its view mode, its switches and how many faces it draws.
class ViewBar : public QWidget {
public:
    ViewBar(EditorContext& context, Signal<>& countsChanged);

private:
    void fillModeMenu();
    void showOptions();
    void showCounts();

    EditorContext& m_context;
    QToolButton* m_mode = new QToolButton;
    std::vector<std::pair<ViewSwitch, QToolButton*>> m_switches;
    QToolButton* m_grid = new QToolButton;
    QLabel* m_counts = new QLabel;
    QTimer m_countsDue;
    std::vector<Registration> m_connections;
};

/// Shows the active mode's options, if it has any.
class ToolOptionsBar : public QWidget {
public:
    explicit ToolOptionsBar(EditorContext& context);

private:
    const Mode* m_mode = nullptr;
    QPointer<QWidget> m_shown;
    Registration m_following;
};

} // namespace trichord
