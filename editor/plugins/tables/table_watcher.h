#pragma once

#include "editor/api/editor_context.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace trichord {

/// Takes in what other programs write to the project's table files, as an undo step that keeps unsaved edits.
class TableWatcher {
public:
    explicit TableWatcher(EditorContext& context);

private:
    void watch();
    void reload();

    EditorContext& m_context;
    std::filesystem::path m_projectFile;
    QFileSystemWatcher m_watcher;
    /// Programs write in several steps.
    QTimer m_settle;
    std::vector<Registration> m_connections;
};

} // namespace trichord
