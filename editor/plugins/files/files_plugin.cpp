#include "core/model/project_settings.h"
#include "editor/api/editor_context.h"
#include "editor/plugins/built_in.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QMessageBox>

namespace trichord {
namespace {

/// Takes the focus from a cell that is being typed in, which commits it.
void finishTyping(const EditorContext& context) {
    if (QWidget* focused = QApplication::focusWidget(); focused != nullptr && focused != context.view.widget) {
        focused->clearFocus();
        focused->setFocus();
    }
}

void showError(EditorContext& context, const QString& title, const Diagnostic& error) {
    QMessageBox box(QMessageBox::Critical, title, toQString(describe(error)), QMessageBox::Ok, context.window);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

QStringList levelFilters(const EditorContext& context, Capability capability) {
    QStringList filters;
    for (const std::string& filter : context.core.formats().dialogFilters(capability)) {
        filters << toQString(filter);
    }
    return filters;
}

bool saveTo(EditorContext& context, const std::filesystem::path& levelFile) {
    const Result<Workspace::Files> files = context.workspace.save(levelFile);
    if (!files) {
        context.log.add({"File", files.error()});
        showError(context, "Not Saved", files.error());
        return false;
    }
    for (const std::filesystem::path& file : *files) {
        context.log.add("File", Severity::Info, "Saved " + file.string());
    }
    return true;
}

bool saveAs(EditorContext& context) {
    finishTyping(context);
    QFileDialog dialog(context.window, "Save Level As", toQString(context.workspace.level().file));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(levelFilters(context, Capability::WriteLevel));
    dialog.setDefaultSuffix("map");
    return dialog.exec() == QDialog::Accepted && saveTo(context, dialog.selectedFiles().front().toStdString());
}

bool save(EditorContext& context) {
    finishTyping(context);
    const Project& project = context.workspace.project();
    return project.level.file.empty() && project.settings->folder.empty() ? saveAs(context) : saveTo(context, {});
}

/// False if the user would rather keep what is open, or it could not be saved.
bool mayDiscard(EditorContext& context) {
    finishTyping(context);
    if (!context.workspace.modified()) {
        return true;
    }
    QMessageBox box(QMessageBox::Warning, "Unsaved Changes",
                    QString("Save the changes to %1 and its tables?").arg(toQString(context.workspace.title())),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, context.window);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? save(context) : answer == QMessageBox::Discard;
}

void open(EditorContext& context) {
    QString patterns = "project.json";
    for (const FormatHandle& format : context.core.formats().all(Capability::ReadLevel)) {
        for (const std::string& extension : format->extensions) {
            patterns += " *" + toQString(extension);
        }
    }
    const std::filesystem::path current = context.workspace.level().file;
    QFileDialog dialog(context.window, "Open", toQString(current.parent_path().string()));
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters(QStringList{"Projects and levels (" + patterns + ")", "Trichord project (project.json)"} +
                          levelFilters(context, Capability::ReadLevel));
    if (dialog.exec() == QDialog::Accepted && mayDiscard(context)) {
        if (const Result<> opened = context.open(dialog.selectedFiles().front().toStdString()); !opened) {
            showError(context, "Not Opened", opened.error());
        }
    }
}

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
        const auto add = [&](Action action) { keep(context.actions.add(std::move(action))); };
        add({.id = "file.open",
             .text = "&Open…",
             .menu = "&File",
             .section = 10,
             .icon = ":/icons/open.svg",
             .shortcuts = {QKeySequence::Open},
             .help = "Open a project or a level",
             .run = [&context] { open(context); }});
        add({.id = "file.save",
             .text = "&Save",
             .menu = "&File",
             .section = 10,
             .icon = ":/icons/save.svg",
             .shortcuts = {QKeySequence::Save},
             .help = "Save the level and the tables",
             .run = [&context] { save(context); }});
        add({.id = "file.save_as",
             .text = "Save &As…",
             .menu = "&File",
             .section = 10,
             .shortcuts = {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
             .help = "Save the level under another name, and the tables",
             .run = [&context] { saveAs(context); }});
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

        keep(context.closeGuards.add([&context] { return mayDiscard(context); }));
        keep(workspace.texturesReloaded.connect(
            [&context](const Diagnostics& diagnostics) { context.log.add("File", diagnostics); }));
        for (Signal<>* signal : {&workspace.opened, &workspace.tablesChanged}) {
            keep(signal->connect([&context] { reportTableProblems(context); }));
        }
        for (Signal<>* signal : {&workspace.opened, &workspace.tablesChanged, &workspace.levelChanged}) {
            keep(signal->connect([&context] { reportEntityProblems(context); }));
        }
        return {};
    }
};

} // namespace

PluginSource filesPlugin() {
    return linkedPlugin<FilesPlugin>({"files", TRICHORD_VERSION});
}

} // namespace trichord
