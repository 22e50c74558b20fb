#include "core/base/text.h"
#include "core/platform/process.h"
#include "editor/api/debugger.h"
#include "editor/api/headless/plugin_files.h"
#include "editor/app/editor.h"
#include "editor/app/plugin_list.h"
#include "editor/app/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QMessageBox>
#include <QOpenGLWidget>
#include <QPainter>
#include <fmt/format.h>

namespace trichord {
namespace {

constexpr int kInputFault = 1;
constexpr int kWrongUsage = 2;
constexpr double kLatestSeconds = 3600;
constexpr const char* kEditorExamples = R"(
Examples:
  trichord-editor game
  trichord-editor game/levels/mine.map
  trichord-editor game --scenario game/scenarios/homing_miss.json --at 1 --screenshot miss.png
)";

struct Arguments {
    std::string path;
    std::string scenario;
    double seconds = 0;
    QString screenshot;
    /// Help or the version, to print in place of running.
    QString reply;
};

Result<Arguments> parseArguments(const QStringList& words) {
    QCommandLineParser parser;
    parser.setApplicationDescription("Edits, compiles and plays Trichord projects and .map levels.");
    parser.addPositionalArgument("PATH", "A project's folder or project.json, or a .map.", "[PATH]");
    parser.addOptions(
        {{{"h", "help"}, "Show this help."},
         {"version", "Show the version."},
         {"scenario", "Play a scenario, paused.", "FILE"},
         {"at", "The scenario's time to show (default 0).", "SECONDS", "0"},
         {"screenshot", "Save a picture of the window once the level has compiled, and exit.", "OUT.png"}});
    if (!parser.parse(words)) {
        return fail(parser.errorText().toStdString());
    }
    if (parser.isSet("help") || parser.isSet("version")) {
        return Arguments{.reply = parser.isSet("help") ? parser.helpText() + kEditorExamples
                                                       : "trichord-editor " TRICHORD_VERSION "\n"};
    }
    if (parser.positionalArguments().size() > 1) {
        return fail("only one PATH can be opened");
    }
    const std::optional<double> seconds = parseNumber(parser.value("at").toStdString());
    if (!seconds || *seconds < 0 || *seconds > kLatestSeconds) {
        return fail(fmt::format("--at takes a number of seconds from 0 to {}", kLatestSeconds));
    }
    if (parser.isSet("at") && !parser.isSet("scenario")) {
        return fail("--at needs --scenario");
    }
    return Arguments{parser.positionalArguments().value(0).toStdString(), parser.value("scenario").toStdString(),
                     *seconds, parser.value("screenshot")};
}

void printError(const Diagnostic& error) {
    fmt::print(stderr, "{}\n", describe(error));
}

int takeScreenshot(Editor& editor, const QString& file) {
    while (editor.context.builds.job.busy() || debuggerOf(editor.context).busy()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    // Layouts settle over a few rounds, and drawing asks for models.
    for (int round = 0; round < 5 || editor.context.models.busy(); ++round) {
        QApplication::processEvents(round < 5 ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
    }
    int status = 0;
    for (const LogEntry& entry : editor.context.log.entries()) {
        if (entry.diagnostic.severity == Severity::Error) {
            printError(entry.diagnostic);
            status = kInputFault;
        }
    }
    // A widget's grab leaves out what is painted over an OpenGL view, such as the HUD.
    QPixmap picture = editor.window.grab();
    for (QOpenGLWidget* view : editor.window.findChildren<QOpenGLWidget*>()) {
        if (!view->visibleRegion().isEmpty()) {
            const QImage frame = view->grabFramebuffer();
            QPainter(&picture).drawImage(QRect(view->mapTo(&editor.window, QPoint()), view->size()), frame);
        }
    }
    if (!picture.save(file, "PNG")) {
        printError({Severity::Error, "cannot write the screenshot", {file.toStdString()}});
        status = kInputFault;
    }
    return status;
}

int runEditor(const Arguments& arguments) {
    applyDarkTheme();
    if (const Result<> chosen = chooseOpenGl(); !chosen) {
        printError(chosen.error());
        if (arguments.screenshot.isEmpty()) {
            QMessageBox::critical(nullptr, "Trichord", toQString(chosen.error().message));
        }
        return kInputFault;
    }
    Diagnostics diagnostics;
    Editor editor(findPlugins(pluginFolders(), diagnostics));
    editor.context.log.add(kPluginsLogSource, diagnostics);
    editor.window.show();
    // A failure is in the log, where the user will see it.
    const bool opened = arguments.path.empty() || editor.context.open(arguments.path).has_value();
    if (opened && !arguments.scenario.empty()) {
        editor.context.showScenario(arguments.scenario, arguments.seconds);
    }
    return arguments.screenshot.isEmpty() ? QApplication::exec() : takeScreenshot(editor, arguments.screenshot);
}

/// While Qt opens the display, where it would abort with advice to reinstall.
void explainFatalMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        printError({Severity::Error, "the editor cannot open the display; check DISPLAY and QT_QPA_PLATFORM, or run it "
                                     "under xvfb-run"});
        std::_Exit(kInputFault);
    }
    fmt::print(stderr, "{}\n", message.toStdString());
}

} // namespace
} // namespace trichord

int main(int argc, char** argv) {
    using namespace trichord;
    prepareApplication();
    // Help and usage errors need no display.
    const Result<Arguments> arguments = [&] {
        const QCoreApplication console(argc, argv);
        return parseArguments(QCoreApplication::arguments());
    }();
    if (!arguments) {
        fmt::print(stderr, "trichord-editor: {} (see --help)\n", arguments.error().message);
        return kWrongUsage;
    }
    if (!arguments->reply.isEmpty()) {
        fmt::print("{}", arguments->reply.toStdString());
        return 0;
    }
    if (!hasDisplay()) {
        printError(
            {Severity::Error, "the editor needs a display; without one, use trichord, or run it under xvfb-run"});
        return kInputFault;
    }
    const QtMessageHandler usual = qInstallMessageHandler(explainFatalMessage);
    const QApplication application(argc, argv);
    qInstallMessageHandler(usual);
    return runEditor(*arguments);
}
