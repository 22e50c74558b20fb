#pragma once

#include "editor/api/editor_context.h"
#include "editor/api/file_watcher.h"

namespace trichord {

/// Takes in what other programs write to the project's table files, as an undo step that keeps unsaved edits.
class TableWatcher {
public:
    explicit TableWatcher(EditorContext& context);

private:
    [[nodiscard]] FileWatcher::Files files() const;
    void reload();

    EditorContext& m_context;
    std::filesystem::path m_projectFile;
    FileWatcher m_watcher;
    std::vector<Registration> m_connections;
};

} // namespace trichord
