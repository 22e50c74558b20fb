#include "editor/plugins/scenario/scenario_document.h"

#include "core/base/text.h"
#include "core/document/row_references.h"
#include "core/model/project_settings.h"
#include "core/sim/scenario_schema.h"
#include "editor/plugins/scenario/record_paths.h"
#include "importers/json/json.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/scenario/scenario_writer.h"

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// A lone level may lie in a folder that holds anything.
constexpr std::uintmax_t kLargestScenarioPeeked = 4 << 20;

ValueRecord recordWithNewNames(const ScenarioDocument::Step& step, const Project& project) {
    const NameChanges changes = NameChanges::between(step.project, project);
    ValueRecord record = step.record;
    const auto rename = [&](const std::string& path, std::string_view table) {
        const Value* value = valueAtPath(record, path);
        if (std::string name = value != nullptr ? formatValue(*value) : ""; changes.apply(table, name)) {
            setAtPath(record, path, name);
        }
    };
    for (std::size_t index = 0; !changes.empty() && index < lengthAtPath(record, "actors"); ++index) {
        rename("actors." + std::to_string(index) + ".ship", ShipRow::kTable);
        rename("actors." + std::to_string(index) + ".robot", RobotRow::kTable);
        rename("actors." + std::to_string(index) + ".aircraft", "aircraft");
    }
    for (const Table& table : project.tables.all()) {
        const std::string rows = joinPath("rows", table.name());
        for (std::size_t index = 0; !changes.empty() && index < lengthAtPath(record, rows); ++index) {
            rename(joinPath(rows, std::to_string(index)) + ".Name", table.name());
        }
    }
    return record;
}

Result<Scenario> scenarioOfRecord(const ValueRecord& record, const ScenarioDocument::Origin& origin,
                                  const Project& project, Diagnostics& warnings) {
    Project base = origin.own.value_or(project);
    if (origin.own) {
        base.tables = withCellEdits(base.tables, origin.tablesAtOpening, project.tables);
    }
    base.level = givenMember(record, "level") != nullptr ? project.level : Level();
    return scenarioFromRecord(record, base, warnings);
}

fs::path homeFolderOf(const Project& project) {
    return project.settings->folder.empty() ? fs::path(project.level.file).parent_path()
                                            : fs::path(project.settings->folder);
}

} // namespace

ScenarioDocument::ScenarioDocument(fs::path file, ValueRecord record, const Project& project,
                                   std::optional<Project> own)
    : m_file(std::move(file)), m_origin(std::make_shared<const Origin>(Origin{std::move(own), project.tables})),
      m_project(project), m_steps{std::make_shared<const Step>(Step{std::move(record), project})},
      m_saved(m_file.empty() ? nullptr : m_steps.front()) {
    read();
}

std::string ScenarioDocument::title() const {
    return m_file.empty() ? "Untitled" : m_file.stem().string();
}

void ScenarioDocument::read() {
    m_record = recordWithNewNames(*m_steps[m_current], m_origin->own ? m_steps[m_current]->project : m_project);
    m_warnings.clear();
    m_scenario = scenarioOfRecord(m_record, *m_origin, m_project, m_warnings);
}

std::shared_ptr<const RunSource> ScenarioDocument::source() const {
    const auto make = [step = m_steps[m_current], origin = m_origin](const Project& project) {
        Diagnostics ignored;
        Result<Scenario> made = scenarioOfRecord(recordWithNewNames(*step, origin->own ? step->project : project),
                                                 *origin, project, ignored);
        if (made) {
            made->project.tables = withCellEdits(made->project.tables, origin->tablesAtOpening, project.tables);
        }
        return made;
    };
    return std::make_shared<const RunSource>(RunSource{title(), make, m_scenario && m_scenario->hasLevel});
}

void ScenarioDocument::follow(const Project& project) {
    m_project = project;
    read();
}

Result<> ScenarioDocument::edit(FunctionRef<Result<>(ValueRecord&)> change) {
    ValueRecord draft = m_record;
    Diagnostics ignored;
    if (Result<> changed = change(draft); !changed || draft == m_record) {
        return changed;
    }
    // One that is already broken, by a row that has gone, may take several edits to mend.
    if (const Result<Scenario> tried = scenarioOfRecord(draft, *m_origin, m_project, ignored); !tried && m_scenario) {
        return fail(tried.error());
    }
    m_steps.resize(++m_current);
    m_steps.push_back(std::make_shared<const Step>(Step{std::move(draft), m_project}));
    read();
    return {};
}

void ScenarioDocument::undo() {
    m_current -= canUndo() ? 1 : 0;
    read();
}

void ScenarioDocument::redo() {
    m_current += canRedo() ? 1 : 0;
    read();
}

Result<> ScenarioDocument::save(const fs::path& file) {
    return m_scenario.and_then([&](const Scenario& scenario) { return writeScenario(scenario, file); }).map([&] {
        m_file = file;
        m_saved = m_steps[m_current];
    });
}

fs::path scenarioFolderOf(const Project& project) {
    return project.settings->folder.empty() ? homeFolderOf(project) : homeFolderOf(project) / "scenarios";
}

std::vector<fs::path> scenarioFilesOf(const Project& project) {
    std::vector<fs::path> files;
    const fs::path home = homeFolderOf(project);
    const auto isJson = [](const fs::path& file) { return equalsIgnoringCase(file.extension().string(), ".json"); };
    std::error_code error;
    for (fs::directory_iterator entry(home, error); !error && entry != fs::end(entry); entry.increment(error)) {
        std::error_code noSize;
        if (isJson(*entry) && entry->file_size(noSize) < kLargestScenarioPeeked) {
            const Result<JsonDocument> document = readJson(*entry);
            const auto* root = document ? document->root.getIf<ValueRecord>() : nullptr;
            if (root != nullptr && findMember(*root, "actors") != nullptr) {
                files.push_back(*entry);
            }
        }
    }
    for (fs::recursive_directory_iterator entry(home.empty() ? home : home / "scenarios", error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        if (isJson(*entry)) {
            files.push_back(*entry);
        }
    }
    std::ranges::sort(files);
    return files;
}

} // namespace trichord
