#include "editor/plugins/tables/table_watcher.h"

#include "importers/project/project_tables.h"
#include "importers/project/table_exchange.h"

#include <QFileInfo>
#include <fmt/format.h>

namespace trichord {

TableWatcher::TableWatcher(EditorContext& context) : m_context(context) {
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    QObject::connect(&m_settle, &QTimer::timeout, &m_settle, [this] { reload(); });
    QObject::connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, [this] { m_settle.start(); });
    m_connections.push_back(context.workspace.opened.connect([this] { watch(); }));
    m_connections.push_back(context.workspace.changed.connect([this] {
        if (m_projectFile != m_context.workspace.projectFile()) {
            watch();
        }
    }));
    // A file that is replaced, or gone for a moment, drops out of the watch.
    QObject::connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, [this] {
        const qsizetype before = m_watcher.files().size();
        watch();
        if (m_watcher.files().size() != before) {
            m_settle.start();
        }
    });
}

void TableWatcher::watch() {
    m_projectFile = m_context.workspace.projectFile();
    QSet<QString> wanted;
    const auto want = [&](const std::filesystem::path& path) {
        wanted << toQString(path.string()) << toQString(path.parent_path().string());
    };
    if (!m_projectFile.empty()) {
        want(m_projectFile);
        Diagnostics ignored;
        const ProjectSettings settings = readProjectFile(m_projectFile, ignored).value_or(ProjectFile()).settings;
        for (const std::string& written : settings.tableFiles) {
            want(locateInProject(settings, written));
        }
    }
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(path)) {
            m_watcher.removePath(path);
        }
    }
    for (const QString& path : wanted) {
        if (QFileInfo::exists(path)) {
            m_watcher.addPath(path);
        }
    }
}

void TableWatcher::reload() {
    watch();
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
            m_settle.start();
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
