#include "editor/plugins/files/autosave.h"

#include "editor/plugins/files/file_prompts.h"
#include "importers/map/map_writer.h"
#include "importers/recovery/recovery.h"

#include <QDateTime>
#include <QDir>
#include <QInputDialog>
#include <QLocale>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kIntervalSetting = "autosave/seconds";
constexpr int kUsualAutosaveSeconds = 30;
constexpr int kLongestAutosaveSeconds = 3600;

int autosaveSeconds() {
    const int seconds = QSettings().value(kIntervalSetting).toInt();
    return seconds > 0 ? std::min(seconds, kLongestAutosaveSeconds) : kUsualAutosaveSeconds;
}

QString autosaveRoot() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave";
}

void removeAutosave(const fs::path& folder) {
    removeRecovery(folder);
    std::error_code holdsOtherFiles;
    fs::remove(folder, holdsOtherFiles);
}

QString offerText(const fs::path& folder) {
    const Result<RecoveryInfo> info = describeRecovery(folder);
    if (!info) {
        return "Work that was left by a crash cannot be read: " + toQString(describe(info.error()));
    }
    const fs::path file = info->levelFile.empty() ? info->projectFolder : info->levelFile;
    const QDateTime when = QFileInfo(toQString(folder.string())).lastModified();
    return QString("The editor ended with unsaved work on %1, last kept %2.%3")
        .arg(file.empty() ? "an untitled level" : toQString(file.string()),
             QLocale().toString(when, QLocale::ShortFormat), info->overtaken ? " The level has been saved since." : "");
}

} // namespace

Autosave::Claim::Claim(fs::path path) : folder(std::move(path)), lock(toQString(folder.string() + ".lock")) {
    // Only its owner's death makes a lock stale.
    lock.setStaleLockTime(0);
}

Autosave::Autosave(EditorContext& context, NoticeBar& notices)
    : m_context(context), m_notices(notices),
      m_own(
          std::make_unique<Claim>((autosaveRoot() + '/' + QUuid::createUuid().toString(QUuid::Id128)).toStdString())) {
    m_timer.callOnTimeout([this] { write(); });
    m_timer.start(std::chrono::seconds(autosaveSeconds()));
    m_connections.push_back(context.workspace.changed.connect([this] {
        if (m_used && !m_context.workspace.modified()) {
            forget();
        }
    }));
    m_connections.push_back(m_job->failed.connect([this](const std::string& reason) {
        reportFailure({Severity::Error, reason});
    }));
    for (const QFileInfo& entry :
         QDir(autosaveRoot()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time | QDir::Reversed)) {
        m_left.emplace_back(entry.filePath().toStdString());
    }
    offerNext();
}

Autosave::~Autosave() {
    m_job.reset();
    removeAutosave(m_own->folder);
}

void Autosave::askForInterval() {
    bool accepted = false;
    const int seconds =
        QInputDialog::getInt(m_context.window, "Autosave", "Seconds between autosaves:", autosaveSeconds(), 1,
                             kLongestAutosaveSeconds, 10, &accepted);
    if (accepted) {
        QSettings().setValue(kIntervalSetting, seconds);
        m_timer.start(std::chrono::seconds(seconds));
    }
}

void Autosave::write() {
    const Snapshot snapshot = m_context.workspace.document().snapshot();
    if (m_job->busy() || snapshot == m_written || !m_context.workspace.modified()) {
        return;
    }
    if (!m_own->lock.isLocked() && !(QDir().mkpath(autosaveRoot()) && m_own->lock.tryLock())) {
        reportFailure({Severity::Error, "cannot write in this folder", {autosaveRoot().toStdString()}});
        return;
    }
    m_used = true;
    m_job->start([this, snapshot, saved = m_context.workspace.savedProject(),
                  folder = m_own->folder](const Progress&) -> std::function<void()> {
        return [this, snapshot, written = writeRecovery(folder, *snapshot, saved)] {
            if (!written) {
                reportFailure(written.error());
                return;
            }
            m_written = snapshot;
            m_lastFailure.clear();
            m_notices.dismiss("autosave");
        };
    });
}

void Autosave::forget() {
    m_used = false;
    m_written.reset();
    // On the same thread as the writes, so that it comes after one that is under way.
    m_job->start([folder = m_own->folder](const Progress&) -> std::function<void()> {
        removeAutosave(folder);
        return nullptr;
    });
}

void Autosave::reportFailure(const Diagnostic& error) {
    const std::string reason = error.place.file.empty() ? error.message : error.place.file + ": " + error.message;
    if (std::exchange(m_lastFailure, reason) != reason) {
        m_context.log.add("Autosave", {error});
    }
    m_notices.post({.id = "autosave",
                    .isFailure = true,
                    .text = toQString("Autosave failed, so a crash would lose your unsaved work. " + reason),
                    .answers = {{"Save Now", [this] { saveWork(m_context); }}, {"Dismiss"}}});
}

void Autosave::offerNext() {
    m_offered.reset();
    for (; !m_offered && !m_left.empty(); m_left.pop_back()) {
        auto claim = std::make_unique<Claim>(m_left.back());
        if (holdsRecovery(claim->folder) && claim->lock.tryLock()) {
            m_offered = std::move(claim);
        }
    }
    if (!m_offered) {
        return;
    }
    const auto accept = [this] {
        const Result<bool> recovered = recover();
        if (!recovered) {
            showFileError(m_context, "Not Recovered", recovered.error());
        }
        if (!recovered.value_or(false)) {
            m_left.push_back(m_offered->folder);
        }
        offerNext();
    };
    const auto discard = [this] {
        removeAutosave(m_offered->folder);
        offerNext();
    };
    m_notices.post({.id = "recovery",
                    .text = offerText(m_offered->folder),
                    .answers = {{"Recover", accept}, {"Discard", discard}, {"Later", [this] { offerNext(); }}}});
}

/// False if the user cancelled.
Result<bool> Autosave::recover() {
    const fs::path folder = m_offered->folder;
    const Result<RecoveryInfo> info = describeRecovery(folder);
    if (!info) {
        return fail(info.error());
    }
    if (!mayDiscardWork(m_context)) {
        return false;
    }
    const std::string original = info->levelFile.empty() ? info->projectFolder : info->levelFile;
    if (original.empty() || !m_context.open(original)) {
        const fs::path file = askForLevelFile(m_context, "Save the Recovered Level As", info->levelFile);
        if (file.empty()) {
            return false;
        }
        const Result<> opened = applyRecovery(folder, {})
                                    .and_then([&](const Project& alone) { return writeMap(alone.level, file); })
                                    .and_then([&] { return m_context.open(file); });
        if (!opened) {
            return fail(opened.error());
        }
    }
    return m_context.workspace.document()
        .edit("Recover unsaved work",
              [&](Project& draft) {
                  return applyRecovery(folder, draft).map([&](Project recovered) { draft = std::move(recovered); });
              })
        .map([&] {
            // The folder becomes this editor's, so the work is never without a copy.
            forget();
            m_own = std::move(m_offered);
            m_used = true;
            return true;
        });
}

} // namespace trichord
