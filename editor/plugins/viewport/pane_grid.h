#pragma once

#include "editor/plugins/viewport/viewport.h"

#include <QSplitter>

namespace trichord {

/// Lays out one to four panes, and remembers how.
class PaneGrid : public QSplitter {
public:
    explicit PaneGrid(EditorContext& context);

    [[nodiscard]] Viewport& perspective() const { return *m_panes[0]; }

private:
    void addLayoutActions();
    void arrange();

    EditorContext& m_context;
    WireBuffer m_wires;
    std::array<Viewport*, 4> m_panes{};
    std::array<QSplitter*, 2> m_columns{};
    int m_count = 1;
    std::optional<PaneKind> m_alone;
    bool m_playing = false;
    std::vector<Registration> m_registrations;
};

/// The grid's size and snapping, and camera bookmarks.
[[nodiscard]] std::vector<Action> gridAndBookmarkActions(EditorContext& context);

} // namespace trichord
