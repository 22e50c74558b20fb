#include "editor/plugins/built_in.h"
#include "editor/plugins/files/autosave.h"
#include "editor/plugins/files/file_prompts.h"
#include "editor/plugins/files/level_dialogs.h"
#include "editor/plugins/files/level_watcher.h"
#include "editor/plugins/files/start_screen.h"

#include <QAction>

namespace trichord {
namespace {

void showStep(QAction& action, const QString& verb, bool possible, const std::string& label) {
    action.setEnabled(possible);
    action.setText((verb + " " + toQString(label).replace("&", "&&")).trimmed());
}

void reportTableProblems(EditorContext& context) {
    context.log.clear("Tables");
    for (const TableProblem& problem : validate(context.workspace.tables())) {
        context.log.add(
            {"Tables", {Severity::Warning, problem.message}, CellAddress{problem.table, problem.row, problem.path}});
    }
}

/// Entity keys that do not fit their class, or that name a row which is not there.
void reportEntityProblems(EditorContext& context) {
    context.log.clear("Level");
    for (Diagnostic& problem : validate(context.workspace.project())) {
        if (problem.entity != 0) {
            problem.severity = Severity::Warning;
            context.log.add({"Level", std::move(problem)});
        }
    }
}

class FilesPlugin : public EditorPlugin {
public:
    Result<> startup(EditorContext& context) override {
        Workspace& workspace = context.workspace;
        Document& document = workspace.document();
        m_start = std::make_unique<StartScreen>(context);
        m_notices = std::make_unique<NoticeBar>(*context.window);
        m_autosave = std::make_unique<Autosave>(context, *m_notices);
        m_watcher = std::make_unique<LevelWatcher>(context, *m_notices);
        const auto add = [&](Action action) { keep(context.actions.add(std::move(action))); };
        add({.id = "file.new_project",
             .text = "New &Project…",
             .menu = "&File",
             .section = 10,
             .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_N},
             .help = "Show the start screen, with its templates and recent projects",
             .run = [this] { m_start->present(); }});
        add({.id = "file.open",
             .text = "&Open…",
             .menu = "&File",
             .section = 10,
             .icon = ":/icons/open.svg",
             .shortcuts = {QKeySequence::Open},
             .help = "Open a project or a level",
             .run = [&context] { chooseAndOpen(context); }});
        add({.id = "file.save",
             .text = "&Save",
             .menu = "&File",
             .section = 10,
             .icon = ":/icons/save.svg",
             .shortcuts = {QKeySequence::Save},
             .help = "Save the level and the tables",
             .run = [&context] { saveWork(context); }});
        add({.id = "file.save_as",
             .text = "Save &As…",
             .menu = "&File",
             .section = 10,
             .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
             .help = "Save the level under another name, and the tables",
             .run = [&context] { saveWorkAs(context); }});
        const auto needsFolder = [&workspace](QAction& action) {
            action.setEnabled(!workspace.level().file.empty() || !workspace.projectFile().empty());
        };
        add({.id = "file.new_level",
             .text = "&New Level…",
             .menu = "&File",
             .section = 11,
             .shortcuts = {QKeySequence::New},
             .help = "Add a level to the project, and open it",
             .run = [&context] { askForNewLevel(context); },
             .update = needsFolder});
        add({.id = "file.levels",
             .text = "Switch &Level…",
             .menu = "&File",
             .section = 11,
             .shortcuts = {Qt::CTRL | Qt::Key_L},
             .help = "Open another of the project's levels, or choose the one that it starts with",
             .run = [&context] { chooseProjectLevel(context); },
             .update = needsFolder});
        add({.id = "file.autosave",
             .text = "Autosave Inter&val…",
             .menu = "&File",
             .section = 18,
             .help = "How often unsaved work is kept for recovery after a crash",
             .run = [this] { m_autosave->askForInterval(); }});
        add({.id = "file.quit",
             .text = "&Quit",
             .menu = "&File",
             .section = 19,
             .shortcuts = {Qt::CTRL | Qt::Key_Q},
             .run = [&context] { context.window->close(); }});
        add({.id = "edit.undo",
             .text = "&Undo",
             .menu = "&Edit",
             .section = 20,
             .icon = ":/icons/undo.svg",
             .shortcuts = {Qt::CTRL | Qt::Key_Z},
             .help = "Take back the last change to the level or the tables",
             .run = [&document] { document.undo(); },
             .update = [&document](
                           QAction& action) { showStep(action, "&Undo", document.canUndo(), document.undoLabel()); }});
        add({.id = "edit.redo",
             .text = "&Redo",
             .menu = "&Edit",
             .section = 20,
             .icon = ":/icons/redo.svg",
             .shortcuts = {Qt::CTRL | Qt::Key_Y, Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
             .help = "Make the undone change again",
             .run = [&document] { document.redo(); },
             .update = [&document](
                           QAction& action) { showStep(action, "&Redo", document.canRedo(), document.redoLabel()); }});

        keep(context.closeGuards.add([&context] { return mayDiscardWork(context); }));
        keep(workspace.texturesReloaded.connect(
            [&context](const Diagnostics& diagnostics) { context.log.add("File", diagnostics); }));
        for (Signal<>* signal : {&workspace.opened, &workspace.tablesChanged}) {
            keep(signal->connect([&context] { reportTableProblems(context); }));
            keep(signal->connect([&context] { reportEntityProblems(context); }));
        }
        // It reads the whole level, which is too much for each step of a drag.
        m_editsPause.setSingleShot(true);
        m_editsPause.setInterval(250);
        m_editsPause.callOnTimeout([&context] { reportEntityProblems(context); });
        keep(workspace.levelChanged.connect([this] { m_editsPause.start(); }));
        return {};
    }

private:
    std::unique_ptr<StartScreen> m_start;
    std::unique_ptr<NoticeBar> m_notices;
    std::unique_ptr<Autosave> m_autosave;
    std::unique_ptr<LevelWatcher> m_watcher;
    QTimer m_editsPause;
};

} // namespace

PluginSource filesPlugin() {
    return linkedPlugin<FilesPlugin>({"files", TRICHORD_VERSION});
}

} // namespace trichord
