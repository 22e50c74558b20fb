#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <functional>
#include <vector>

namespace trichord {

/// Says when files may have changed on disk, once their writer has settled, even if they were replaced or gone for a
/// moment. The editor's own saves count too.
class FileWatcher {
public:
    using Files = std::vector<std::filesystem::path>;

    FileWatcher(std::function<Files()> files, std::function<void()> changed);

    /// Asks for the files again.
    void watch();
    /// Calls `changed` again in a moment.
    void retry() { m_settle.start(); }

private:
    std::function<Files()> m_files;
    QFileSystemWatcher m_watcher;
    /// Programs write in several steps.
    QTimer m_settle;
};

} // namespace trichord
