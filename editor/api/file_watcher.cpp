#include "editor/api/file_watcher.h"

#include <QFileInfo>
#include <QSet>

namespace trichord {

FileWatcher::FileWatcher(std::function<Files()> files, std::function<void()> changed) : m_files(std::move(files)) {
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    QObject::connect(&m_settle, &QTimer::timeout, &m_settle, [this, changed = std::move(changed)] {
        watch();
        changed();
    });
    QObject::connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, [this] { m_settle.start(); });
    // A file that is replaced, or gone for a moment, drops out of the watch.
    QObject::connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, [this] {
        const qsizetype before = m_watcher.files().size();
        watch();
        if (m_watcher.files().size() != before) {
            m_settle.start();
        }
    });
}

void FileWatcher::watch() {
    QSet<QString> wanted;
    for (const std::filesystem::path& path : m_files()) {
        const QFileInfo file(QString::fromStdString(path.string()));
        wanted << file.absoluteFilePath() << file.absolutePath();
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

} // namespace trichord
