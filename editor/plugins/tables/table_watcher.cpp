#include "editor/plugins/tables/table_watcher.h"

#include "importers/project/project_tables.h"
#include "importers/project/table_exchange.h"

#include <fmt/format.h>

namespace trichord {

TableWatcher::TableWatcher(EditorContext& context)
    : m_context(context), m_watcher([this] { return files(); }, [this] { reload(); }) {
    m_connections.push_back(context.workspace.opened.connect([this] { m_projectFile.clear(); }));
    m_connections.push_back(context.workspace.changed.connect([this] {
        if (m_projectFile != m_context.workspace.projectFile()) {
            m_projectFile = m_context.workspace.projectFile();
            m_watcher.watch();
        }
    }));
}

FileWatcher::Files TableWatcher::files() const {
    if (m_projectFile.empty()) {
        return {};
    }
    FileWatcher::Files files{m_projectFile};
    Diagnostics ignored;
    const ProjectSettings settings = readProjectFile(m_projectFile, ignored).value_or(ProjectFile()).settings;
    for (const std::string& written : settings.tableFiles) {
        files.push_back(locateInProject(settings, written));
    }
    return files;
}

void TableWatcher::reload() {
    if (m_projectFile.empty()) {
        return;
    }
    Document& document = m_context.workspace.document();
    Diagnostics conflicts;
    const Result<ReloadedTables> reloaded = reloadTables(m_projectFile, document.project().tables,
                                                         document.saved().tables, m_context.core.formats(), conflicts);
    m_context.log.clear("Table files");
    if (!reloaded) {
        m_context.log.add("Table files",
                          {{Severity::Warning, "not reloaded: " + reloaded.error().message, reloaded.error().place}});
        return;
    }
    if (!reloaded->changed.empty()) {
        const std::string names = fmt::format("{}", fmt::join(reloaded->changed, ", "));
        const Result<> taken = document.edit("Reload " + names, [&](Project& draft) -> Result<> {
            draft.tables = reloaded->merged;
            return {};
        });
        if (!taken) {
            // A drag is under way.
            m_watcher.retry();
            return;
        }
        Project saved = document.saved();
        saved.tables = reloaded->onDisk;
        document.setSaved(std::move(saved));
        m_context.log.add("Reload", Severity::Info, "Reloaded " + names + ", which changed on disk");
    }
    m_context.log.add(reloaded->changed.empty() ? "Table files" : "Reload", conflicts);
}

} // namespace trichord
