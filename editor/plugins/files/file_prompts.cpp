#include "editor/plugins/files/file_prompts.h"

#include "core/model/project_settings.h"
#include "importers/project/missed_renames.h"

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

QStringList levelFilters(const EditorContext& context, Capability capability) {
    QStringList filters;
    for (const std::string& filter : context.core.formats().dialogFilters(capability)) {
        filters << toQString(filter);
    }
    return filters;
}

bool saveTo(EditorContext& context, const std::filesystem::path& levelFile) {
    const Diagnostics missed =
        filesMissedByRenames(context.workspace.project(), context.workspace.savedProject(), context.core.formats());
    const Result<Workspace::Files> files = context.workspace.save(levelFile);
    if (!files) {
        context.log.add({"File", files.error()});
        showFileError(context, "Not Saved", files.error());
        return false;
    }
    for (const std::filesystem::path& file : *files) {
        context.log.add("File", Severity::Info, "Saved " + file.string());
    }
    context.log.add("File", missed);
    return true;
}

/// Whether the level came from a format that cannot be written.
bool isImportOnly(const EditorContext& context) {
    const std::string& file = context.workspace.level().file;
    return !file.empty() && !context.core.formats().find(file, Capability::WriteLevel);
}

} // namespace

void showFileError(EditorContext& context, const QString& title, const Diagnostic& error) {
    QMessageBox box(QMessageBox::Critical, title, toQString(describe(error)), QMessageBox::Ok, context.window);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

std::filesystem::path askForLevelFile(EditorContext& context, const QString& title, const std::string& suggestion) {
    QFileDialog dialog(context.window, title, toQString(suggestion));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(levelFilters(context, Capability::WriteLevel));
    dialog.setDefaultSuffix("map");
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front().toStdString() : std::string();
}

bool saveWorkAs(EditorContext& context) {
    finishTyping(context);
    std::filesystem::path suggested = context.workspace.level().file;
    if (isImportOnly(context)) {
        suggested.replace_extension(".map");
    }
    const std::filesystem::path file = askForLevelFile(context, "Save Level As", suggested);
    return !file.empty() && saveTo(context, file);
}

bool saveWork(EditorContext& context) {
    finishTyping(context);
    const Project& project = context.workspace.project();
    const bool homeless = project.level.file.empty() && project.settings->folder.empty();
    return homeless || isImportOnly(context) ? saveWorkAs(context) : saveTo(context, {});
}

bool mayDiscardWork(EditorContext& context) {
    finishTyping(context);
    if (!context.workspace.modified()) {
        return true;
    }
    QMessageBox box(QMessageBox::Warning, "Unsaved Changes",
                    QString("Save the changes to %1 and its tables?").arg(toQString(context.workspace.title())),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, context.window);
    box.setTextFormat(Qt::PlainText);
    const int answer = box.exec();
    return answer == QMessageBox::Save ? saveWork(context) : answer == QMessageBox::Discard;
}

bool openInPlaceOfWork(EditorContext& context, const std::filesystem::path& path) {
    if (!mayDiscardWork(context)) {
        return false;
    }
    const Result<> opened = context.open(path);
    if (!opened) {
        showFileError(context, "Not Opened", opened.error());
    }
    return opened.has_value();
}

void chooseAndOpen(EditorContext& context) {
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
    if (dialog.exec() == QDialog::Accepted) {
        openInPlaceOfWork(context, dialog.selectedFiles().front().toStdString());
    }
}

} // namespace trichord
