#include "editor/api/editor_context.h"
#include "editor/api/write_bsp.h"
#include "editor/plugins/built_in.h"
#include "editor/plugins/engine/engine_settings.h"

#include <QAction>
#include <QProcess>

namespace trichord {
namespace {

/// An engine says why it stopped at the end of its output.
constexpr qsizetype kKeptOutputBytes = 2000;
constexpr qsizetype kReportedLines = 3;

/// One run of the engine, which ends with this object.
class EngineRun {
public:
    EngineRun(Log& log, const EngineCommand& command) : m_log(log) {
        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.setWorkingDirectory(command.workingFolder);
        QObject::connect(&m_process, &QProcess::readyRead, &m_process,
                         [this] { m_output = (m_output + m_process.readAll()).right(kKeptOutputBytes); });
        QObject::connect(&m_process, &QProcess::started, &m_process, [this] {
            say(Severity::Info, "Started " + m_process.program() + ' ' + m_process.arguments().join(' '));
        });
        QObject::connect(&m_process, &QProcess::errorOccurred, &m_process, [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart) {
                say(Severity::Error, QString("cannot start %1 (%2); see Engine Settings")
                                         .arg(m_process.program(), m_process.errorString()));
            }
        });
        QObject::connect(&m_process, &QProcess::finished, &m_process, [this] { reportEnd(); });
        m_process.start(command.program, command.arguments);
    }
    ~EngineRun() {
        m_process.disconnect();
        // Asked first, so that it can restore the display.
        m_process.terminate();
        if (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(kPatienceMilliseconds)) {
            m_process.kill();
            m_process.waitForFinished(kPatienceMilliseconds);
        }
    }
    EngineRun(const EngineRun&) = delete;
    EngineRun& operator=(const EngineRun&) = delete;

private:
    static constexpr int kPatienceMilliseconds = 1000;

    void say(Severity severity, const QString& message) { m_log.add("Engine", severity, message.toStdString()); }

    void reportEnd() {
        const bool crashed = m_process.exitStatus() == QProcess::CrashExit;
        if (!crashed && m_process.exitCode() == 0) {
            say(Severity::Info, "The engine has closed");
            return;
        }
        const QStringList lines = QString::fromLocal8Bit(m_output).split('\n', Qt::SkipEmptyParts);
        const QString last = lines.mid(std::max<qsizetype>(lines.size() - kReportedLines, 0)).join(' ').simplified();
        say(Severity::Error,
            (crashed ? "the engine crashed" : QString("the engine stopped with status %1").arg(m_process.exitCode())) +
                (last.isEmpty() ? "" : ": " + last));
    }

    Log& m_log;
    QByteArray m_output;
    QProcess m_process;
};

class EnginePlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        m_context = &context;
        keep(context.actions.add(
            {.id = "engine.run",
             .text = "&Run in Engine",
             .menu = "&Build",
             .section = 41,
             .icon = ":/icons/engine.svg",
             .shortcuts = {Qt::Key_F5},
             .help = "Write the BSP, and start your engine on it",
             .run = [this] { run(); },
             .update = [&context](QAction& action) { action.setEnabled(!context.workspace.level().file.empty()); }}));
        keep(context.actions.add({.id = "engine.settings",
                                  .text = "&Engine Settings…",
                                  .menu = "&Build",
                                  .section = 41,
                                  .help = "Choose the program that Run in Engine starts",
                                  .run = [this] { configure(); }}));
        // A BSP that is being written must not come back to a plugin that has gone.
        keep(Registration([&context] { context.builds.writing.cancel(); }));
        return {};
    }

private:
    bool configure() {
        EngineSettings settings = EngineSettings::load();
        const bool accepted = settings.edit(m_context->window);
        if (accepted) {
            settings.save();
        }
        return accepted;
    }

    void run() {
        if (EngineSettings::load().program.isEmpty() && !configure()) {
            return;
        }
        m_context->log.clear("Engine");
        writeBsp(*m_context, [this](const std::filesystem::path& bsp) {
            m_run.reset();
            if (const Result<EngineCommand> command = prepareEngine(EngineSettings::load(), bsp)) {
                m_run.emplace(m_context->log, *command);
            } else {
                m_context->log.add({"Engine", command.error()});
            }
        });
    }

    EditorContext* m_context = nullptr;
    std::optional<EngineRun> m_run;
};

} // namespace

PluginSource enginePlugin() {
    return linkedPlugin<EnginePlugin>({"engine", TRICHORD_VERSION});
}

} // namespace trichord
