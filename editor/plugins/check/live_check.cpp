#include "editor/plugins/check/live_check.h"

#include "importers/check/map_check.h"

namespace trichord {

LiveCheck::LiveCheck(EditorContext& context) : m_context(context) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    m_pause.callOnTimeout([this] { runIfBuilt(); });
    m_connections.push_back(context.workspace.opened.connect([this] {
        m_findings.clear();
        findingsChanged();
        outdate();
    }));
    for (Signal<>* signal : {&context.workspace.levelChanged, &context.workspace.tablesChanged}) {
        m_connections.push_back(signal->connect([this] { outdate(); }));
    }
    for (Signal<>* signal : {&context.builds.currentChanged, &context.builds.job.changed}) {
        m_connections.push_back(signal->connect([this] { runIfBuilt(); }));
    }
    m_connections.push_back(m_job.failed.connect([this](const std::string& reason) {
        m_context.log.add("Map Check", Severity::Error, "the check stopped: " + reason);
        stateChanged();
    }));
}

void LiveCheck::outdate() {
    m_current = false;
    m_job.cancel();
    m_pause.start();
    stateChanged();
}

void LiveCheck::runIfBuilt() {
    const auto& build = m_context.builds.current();
    if (!m_current && !m_job.busy() && !m_pause.isActive() && build && build->isOf(m_context.workspace.level())) {
        runNow();
    }
    stateChanged();
}

void LiveCheck::runNow() {
    const Snapshot project = m_context.workspace.document().snapshot();
    if (project->level.entities.empty()) {
        return;
    }
    const auto& build = m_context.builds.current();
    m_current = false;
    m_job.start([this, project, compiled = build && build->isOf(project->level) ? build->geometry : nullptr,
                 validators = m_context.core.validators()](const Progress& progress) -> std::function<void()> {
        return [this, findings = checkMap(*project, compiled, validators, progress).value_or(Findings())] {
            m_findings = findings;
            m_current = true;
            findingsChanged();
            stateChanged();
        };
    });
    stateChanged();
}

} // namespace trichord
