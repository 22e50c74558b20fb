#include "editor/plugins/files/level_watcher.h"

#include "editor/plugins/files/file_prompts.h"
#include "importers/project/project_levels.h"

namespace trichord {
namespace {

constexpr const char* kChangedNotice = "changed";

} // namespace

LevelWatcher::LevelWatcher(EditorContext& context, NoticeBar& notices)
    : m_context(context), m_notices(notices),
      m_watcher([this] { return m_file.empty() ? FileWatcher::Files() : FileWatcher::Files{m_file}; },
                [this] { compare(); }) {
    m_connections.push_back(context.workspace.opened.connect([this] { m_notices.dismiss(kChangedNotice); }));
    m_connections.push_back(context.workspace.changed.connect([this] {
        if (m_file != m_context.workspace.level().file) {
            m_file = m_context.workspace.level().file;
            m_notices.dismiss(kChangedNotice);
            m_watcher.watch();
        }
    }));
}

void LevelWatcher::compare() {
    const Workspace& workspace = m_context.workspace;
    if (!levelChangedOnDisk(workspace.savedProject().level, m_context.core.formats())) {
        m_notices.dismiss(kChangedNotice);
        return;
    }
    const ChangeSet unsaved = changesBetween(workspace.savedProject(), workspace.project());
    const bool edited = unsaved.touchesLevel() || !unsaved.landscapes.empty();
    m_notices.post({.id = kChangedNotice,
                    .text = QString("Another program has changed %1. %2")
                                .arg(toQString(workspace.title()),
                                     edited ? "Reloading replaces your unsaved edits; Undo brings them back."
                                            : "If you keep yours and save, its version is kept beside it."),
                    .answers = {{"Reload", [this] { reload(); }}, {"Keep Mine"}}});
}

void LevelWatcher::reload() {
    Document& document = m_context.workspace.document();
    Diagnostics warnings;
    const Result<> reloaded = m_context.core.formats().readLevel(m_file, warnings).and_then([&](const Level& level) {
        return document.edit("Reload " + m_context.workspace.title(), [&](Project& draft) -> Result<> {
            replaceLevel(draft.level, level);
            return {};
        });
    });
    if (!reloaded) {
        showFileError(m_context, "Not Reloaded", reloaded.error());
        return;
    }
    Project saved = document.saved();
    saved.level = document.project().level;
    document.setSaved(std::move(saved));
    m_context.log.add("File", warnings);
}

} // namespace trichord
