#include "editor/plugins/scenario/scenario_desk.h"

#include "core/model/project_settings.h"
#include "editor/plugins/scenario/scenario_edits.h"
#include "importers/project/missed_renames.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/scenario/scenario_writer.h"

#include <QFileDialog>
#include <QMessageBox>

namespace trichord {
namespace {

namespace fs = std::filesystem;

constexpr const char* kScenarioFilter = "Scenarios (*.json)";

bool areSameFile(const fs::path& first, const fs::path& second) {
    std::error_code notFound;
    return (first.empty() && second.empty()) || fs::equivalent(first, second, notFound);
}

int askAboutChanges(QWidget* parent, const QString& question, bool canCancel) {
    QMessageBox box(
        QMessageBox::Warning, "Unsaved Changes", question,
        QMessageBox::Save | QMessageBox::Discard | (canCancel ? QMessageBox::Cancel : QMessageBox::NoButton), parent);
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

ScenarioDesk::ScenarioDesk(EditorContext& context) : m_context(context) {
    m_connections.push_back(context.workspace.opened.connect([this] {
        // The other project is open already, but the scenario still has its own snapshot to be saved from.
        while (!mayClose(false)) {
        }
        take({}, {});
    }));
    m_connections.push_back(context.workspace.changed.connect([this] {
        if (m_document) {
            m_document->follow(m_context.workspace.project());
            changed();
        }
    }));
}

void ScenarioDesk::take(std::optional<ScenarioDocument> document, RunStart how) {
    m_document = std::move(document);
    debuggerOf(m_context).setOpenScenario(m_document ? m_document->source() : nullptr, false, how);
    filesChanged();
    changed();
    if (m_document) {
        m_context.showDock("scenario");
    }
}

bool ScenarioDesk::openPlaceOf(const Scenario& scenario) {
    Workspace& workspace = m_context.workspace;
    const bool hasNothingOpen = workspace.level().file.empty() && workspace.project().settings->folder.empty();
    const fs::path place = scenario.hasLevel ? scenario.project.level.file
                           : hasNothingOpen  ? scenario.base.settings->folder
                                             : std::string();
    if (place.empty() || areSameFile(place, workspace.level().file)) {
        return true;
    }
    if (workspace.modified()) {
        const QString question = QString("The scenario is in another level. Save the changes to %1 and its tables?");
        const int answer = askAboutChanges(m_context.window, question.arg(toQString(workspace.title())), true);
        if (answer == QMessageBox::Cancel) {
            return false;
        }
        if (answer == QMessageBox::Save) {
            m_context.log.add(
                "File", filesMissedByRenames(workspace.project(), workspace.savedProject(), m_context.core.formats()));
        }
        if (const auto saved = answer == QMessageBox::Save ? workspace.save() : Workspace::Files(); !saved) {
            m_context.log.add({"File", saved.error()});
            return false;
        }
    }
    take({}, {});
    return m_context.open(place).has_value();
}

void ScenarioDesk::open(const fs::path& file, RunStart how) {
    if (!mayClose()) {
        filesChanged();
        return;
    }
    Diagnostics diagnostics;
    const Result<Scenario> read = readScenario(file, diagnostics, m_context.core.formats());
    if (!read) {
        diagnostics.push_back(read.error());
    }
    if (read && openPlaceOf(*read)) {
        const Project& project = m_context.workspace.project();
        const bool isOurs = areSameFile(read->base.settings->folder, project.settings->folder);
        take(ScenarioDocument(file, read->written, project, isOurs ? std::nullopt : std::optional(read->base)), how);
    } else {
        filesChanged();
    }
    m_context.log.add("File", diagnostics);
}

void ScenarioDesk::chooseAndOpen() {
    QFileDialog dialog(m_context.window, "Open Scenario",
                       toQString(scenarioFolderOf(m_context.workspace.project()).string()), kScenarioFilter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (dialog.exec() == QDialog::Accepted) {
        open(dialog.selectedFiles().front().toStdString(), {});
    }
}

void ScenarioDesk::create() {
    if (mayClose()) {
        const Camera& camera = m_context.view.camera();
        const Project& project = m_context.workspace.project();
        const Pose pose{camera.position, Orientation::fromAngles(camera.yaw(), camera.pitch())};
        take(ScenarioDocument({}, newScenarioRecord(project, pose), project),
             {.shown = project.level.brushes.empty() && !m_context.workspace.terrain()});
    }
}

void ScenarioDesk::close() {
    if (mayClose()) {
        take({}, {});
    }
}

std::optional<fs::path> ScenarioDesk::askForFile(const QString& title, const std::string& name) const {
    const fs::path folder = scenarioFolderOf(m_context.workspace.project());
    std::error_code ignored;
    const bool madeFolder = fs::create_directory(folder, ignored);
    QFileDialog dialog(m_context.window, title, toQString((folder / (name + ".json")).string()), kScenarioFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() == QDialog::Accepted) {
        return dialog.selectedFiles().front().toStdString();
    }
    if (madeFolder) {
        fs::remove(folder, ignored);
    }
    return std::nullopt;
}

bool ScenarioDesk::reportSaving(const Result<>& saved, const fs::path& file) {
    if (!saved) {
        m_context.log.add({"File", saved.error()});
        QMessageBox box(QMessageBox::Critical, "Not Saved", toQString(describe(saved.error())), QMessageBox::Ok,
                        m_context.window);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return false;
    }
    m_context.log.add("File", Severity::Info, "Saved " + file.string());
    filesChanged();
    changed();
    return true;
}

bool ScenarioDesk::save() {
    const fs::path file = m_document->file();
    return file.empty() ? saveAs() : reportSaving(m_document->save(file), file);
}

bool ScenarioDesk::saveAs() {
    const std::optional<fs::path> file = askForFile("Save Scenario As", m_document->title());
    if (!file || !reportSaving(m_document->save(*file), *file)) {
        return false;
    }
    debuggerOf(m_context).renameOpenScenario(m_document->source());
    return true;
}

bool ScenarioDesk::mayClose(bool canCancel) {
    if (!m_document || !m_document->modified()) {
        return true;
    }
    const QString question = QString("Save the changes to the scenario %1?").arg(toQString(m_document->title()));
    const int answer = askAboutChanges(m_context.window, question, canCancel);
    return answer == QMessageBox::Save ? save() : answer == QMessageBox::Discard;
}

void ScenarioDesk::saveRun() {
    Debugger& debugger = debuggerOf(m_context);
    debugger.setPaused(true);
    const std::optional<fs::path> file = askForFile("Save Run as Scenario", "flight");
    const auto write = [&](const Scenario& scenario) { return writeExactScenario(scenario, *file); };
    if (!file || !reportSaving(debugger.scenario().and_then(write), *file)) {
        return;
    }
    if (!debugger.isRepeatable()) {
        m_context.log.add("File", Severity::Warning,
                          "the scenario may not go as the flight did: the project was edited since it began, or a "
                          "ship was taken from the bot");
        m_context.showDock("log");
    }
}

Result<> ScenarioDesk::edit(FunctionRef<Result<>(ValueRecord&)> change) {
    const ValueRecord before = m_document->record();
    Result<> edited = m_document->edit(change);
    if (m_document->record() != before) {
        revise();
    }
    return edited;
}

void ScenarioDesk::undo() {
    if (m_document && m_document->canUndo()) {
        m_document->undo();
        revise();
    }
}

void ScenarioDesk::redo() {
    if (m_document && m_document->canRedo()) {
        m_document->redo();
        revise();
    }
}

void ScenarioDesk::revise() {
    debuggerOf(m_context).setOpenScenario(m_document->source(), true, {.shown = debuggerOf(m_context).shown()});
    changed();
}

} // namespace trichord
