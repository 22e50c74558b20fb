#pragma once

#include "editor/api/editor_context.h"
#include "editor/plugins/files/notice_bar.h"

#include <QLockFile>
#include <QTimer>

namespace trichord {

/// Keeps unsaved work in a folder of this editor's own, and offers what editors that crashed have left in theirs.
class Autosave {
public:
    Autosave(EditorContext& context, NoticeBar& notices);
    /// An editor that ends in good order has asked about its work, so it leaves nothing.
    ~Autosave();
    Autosave(const Autosave&) = delete;
    Autosave& operator=(const Autosave&) = delete;

    void askForInterval();

private:
    /// A folder, locked for as long as this lives, which tells other editors to leave it alone.
    struct Claim {
        explicit Claim(std::filesystem::path path);

        std::filesystem::path folder;
        QLockFile lock;
    };

    void write();
    void forget();
    void reportFailure(const Diagnostic& error);
    void offerNext();
    [[nodiscard]] Result<bool> recover();

    EditorContext& m_context;
    NoticeBar& m_notices;
    std::unique_ptr<Claim> m_own;
    std::unique_ptr<Claim> m_offered;
    /// The folders yet to be offered, the newest last.
    std::vector<std::filesystem::path> m_left;
    /// Whether the folder may hold work, and which if it is known to.
    bool m_used = false;
    Snapshot m_written;
    std::string m_lastFailure;
    QTimer m_timer;
    std::unique_ptr<BackgroundJob> m_job = std::make_unique<BackgroundJob>();
    std::vector<Registration> m_connections;
};

} // namespace trichord
