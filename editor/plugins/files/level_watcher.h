#pragma once

#include "editor/api/editor_context.h"
#include "editor/api/file_watcher.h"
#include "editor/plugins/files/notice_bar.h"

namespace trichord {

/// Offers to reload the level when another program changes its file.
class LevelWatcher {
public:
    LevelWatcher(EditorContext& context, NoticeBar& notices);

private:
    void compare();
    void reload();

    EditorContext& m_context;
    NoticeBar& m_notices;
    std::string m_file;
    FileWatcher m_watcher;
    std::vector<Registration> m_connections;
};

} // namespace trichord
