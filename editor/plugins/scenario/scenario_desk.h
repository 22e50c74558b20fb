#pragma once

#include "editor/plugins/scenario/scenario_document.h"

namespace trichord {

/// Opens, saves and closes the scenario that is being edited, asks before losing edits, and keeps its run current.
class ScenarioDesk {
public:
    explicit ScenarioDesk(EditorContext& context);

    /// Null if none is open.
    [[nodiscard]] const ScenarioDocument* document() const { return m_document ? &*m_document : nullptr; }

    /// Opens its level too, if that is another. A failure goes to the log.
    void open(const std::filesystem::path& file, RunStart how);
    void chooseAndOpen();
    void create();
    void close();
    /// False if the user cancelled, or it failed.
    bool save();
    bool saveAs();
    /// Asks what to do with unsaved edits. False if the user would rather keep them open.
    [[nodiscard]] bool mayClose(bool canCancel = true);
    /// Asks for a file, and writes the present run there with whatever was flown by hand.
    void saveRun();

    [[nodiscard]] Result<> edit(FunctionRef<Result<>(ValueRecord&)> change);
    void undo();
    void redo();

    /// Another scenario is open, or the files are not the same.
    Signal<> filesChanged;
    Signal<> changed;

private:
    [[nodiscard]] bool openPlaceOf(const Scenario& scenario);
    [[nodiscard]] std::optional<std::filesystem::path> askForFile(const QString& title, const std::string& name) const;
    [[nodiscard]] bool reportSaving(const Result<>& saved, const std::filesystem::path& file);
    void take(std::optional<ScenarioDocument> document, RunStart how);
    void revise();

    EditorContext& m_context;
    std::optional<ScenarioDocument> m_document;
    std::vector<Registration> m_connections;
};

} // namespace trichord
