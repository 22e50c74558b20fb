#pragma once

#include "editor/api/debugger.h"

namespace trichord {

/// The scenario that is being edited, held as its file has it, with a history of its own.
class ScenarioDocument {
public:
    /// `file` is empty for a new one. `own` is the project above the file, where that is not the one that is open.
    ScenarioDocument(std::filesystem::path file, ValueRecord record, const Project& project,
                     std::optional<Project> own = {});

    [[nodiscard]] const std::filesystem::path& file() const { return m_file; }
    [[nodiscard]] std::string title() const;
    [[nodiscard]] const ValueRecord& record() const { return m_record; }
    [[nodiscard]] bool modified() const { return m_steps[m_current] != m_saved; }
    /// Without the table edits that `source` lays over its own rows.
    [[nodiscard]] const Result<Scenario>& scenario() const { return m_scenario; }
    [[nodiscard]] const Diagnostics& warnings() const { return m_warnings; }
    /// A cell that has been edited since the scenario was opened wins over the scenario's own value for it.
    [[nodiscard]] std::shared_ptr<const RunSource> source() const;

    /// Takes a newer snapshot of the open project, and the new names of its rows.
    void follow(const Project& project);
    /// Refuses a change that leaves a scenario that could not be read.
    [[nodiscard]] Result<> edit(FunctionRef<Result<>(ValueRecord&)> change);
    [[nodiscard]] bool canUndo() const { return m_current > 0; }
    [[nodiscard]] bool canRedo() const { return m_current + 1 < m_steps.size(); }
    void undo();
    void redo();

    [[nodiscard]] Result<> save(const std::filesystem::path& file);

    struct Step {
        ValueRecord record;
        /// Whose row names it uses.
        Project project;
    };
    /// What the scenario's tables come from.
    struct Origin {
        std::optional<Project> own;
        Tables tablesAtOpening;
    };

private:
    void read();

    std::filesystem::path m_file;
    std::shared_ptr<const Origin> m_origin;
    Project m_project;
    std::vector<std::shared_ptr<const Step>> m_steps;
    std::size_t m_current = 0;
    std::shared_ptr<const Step> m_saved;

    ValueRecord m_record;
    Result<Scenario> m_scenario;
    Diagnostics m_warnings;
};

/// The scenario files beside a project or a lone level, and in its `scenarios` folder. Sorted.
[[nodiscard]] std::vector<std::filesystem::path> scenarioFilesOf(const Project& project);
/// Where a new one goes.
[[nodiscard]] std::filesystem::path scenarioFolderOf(const Project& project);

} // namespace trichord
