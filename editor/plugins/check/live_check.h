#pragma once

#include "core/check/finding.h"
#include "editor/api/editor_context.h"

#include <QTimer>

namespace trichord {

/// Runs Map Check in the background whenever edits pause and the level has compiled.
class LiveCheck {
public:
    explicit LiveCheck(EditorContext& context);

    /// Does not wait, and compiles the level itself if need be.
    void runNow();

    [[nodiscard]] const Findings& findings() const { return m_findings; }
    /// Whether the findings are those of the project as it is now.
    [[nodiscard]] bool current() const { return m_current; }
    [[nodiscard]] bool pending() const { return m_job.busy() || m_pause.isActive() || m_context.builds.job.busy(); }

    Signal<> findingsChanged;
    /// `current` or `pending` may have changed.
    Signal<> stateChanged;

private:
    void outdate();
    void runIfBuilt();

    EditorContext& m_context;
    Findings m_findings;
    bool m_current = false;
    QTimer m_pause;
    BackgroundJob m_job;
    std::vector<Registration> m_connections;
};

} // namespace trichord
