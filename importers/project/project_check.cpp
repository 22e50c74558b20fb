#include "importers/project/project_check.h"

#include "core/base/text.h"
#include "core/model/project_settings.h"
#include "importers/check/map_check.h"
#include "importers/models/model_check.h"
#include "importers/paths/file_finder.h"
#include "importers/project/project_io.h"
#include "importers/project/project_json.h"
#include "importers/project/project_levels.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/tables/table_json.h"

#include <algorithm>
#include <set>

namespace trichord {
namespace {

namespace fs = std::filesystem;

/// The line of a cell in a JSON table, or else just the file.
Place placeOfCell(const fs::path& file, const TableProblem& problem) {
    const JsonDocument document = readJson(file).value_or(JsonDocument());
    const auto* rows = document.root.getIf<ValueList>();
    for (std::size_t index = 0; rows != nullptr && index < rows->size(); ++index) {
        if (equalsIgnoringCase(rowNameOf((*rows)[index]), problem.row)) {
            return document.placeOf(joinPath(std::to_string(index), problem.path));
        }
    }
    return {file.string()};
}

class Checker {
public:
    Checker(const FormatRegistry& formats, std::span<const Validator> validators, const Progress& progress)
        : m_formats(formats), m_validators(validators), m_progress(progress) {}

    CheckResult check(const fs::path& path, std::string_view tableName) {
        CheckResult result;
        if (isFolder(path) || equalsIgnoringCase(path.filename().native(), kProjectFileName)) {
            result.kind = "project";
            if (const Result<Project> project = checkProject(path)) {
                checkOtherLevels(*project);
                checkScenariosIn(fs::path(project->settings->folder) / "scenarios");
            }
        } else if (!isFile(path)) {
            m_found.push_back({Severity::Error, "there is no such file or folder", {path.string()}});
        } else if (!m_formats.find(path, Capability::ReadTable)) {
            result.kind = m_formats.find(path, Capability::ReadLevel) ? "level" : "";
            checkProject(path);
        } else if (tableName.empty() && isScenario(path)) {
            result.kind = "scenario";
            checkScenario(path);
        } else {
            result.kind = "table";
            checkTable(path, tableName);
        }
        // Each scenario reads its project again, by a path of its own.
        std::set<std::string> seen;
        for (const Diagnostic& each : m_found) {
            Diagnostic plain = each;
            plain.place.file = fs::path(each.place.file).lexically_normal().string();
            if (seen.insert(describe(plain)).second) {
                result.diagnostics.push_back(each);
            }
        }
        return result;
    }

private:
    static bool isScenario(const fs::path& path) {
        if (!hasExtension(path, ".json") || defaultTables().table(path.stem().string()) != nullptr) {
            return false;
        }
        const Result<JsonDocument> document = readJson(path);
        return !document || document->root.getIf<ValueList>() == nullptr;
    }

    template <typename T>
    bool succeeded(const Result<T>& result) {
        if (!result) {
            m_found.push_back(result.error());
        }
        return result.has_value();
    }

    Result<Project> checkProject(const fs::path& path) {
        Result<Project> project = openProject(path, m_formats, m_found);
        if (succeeded(project)) {
            checkReferences(*project);
            std::ranges::move(checkModels(*project, m_progress), std::back_inserter(m_found));
            if (!project->level.file.empty()) {
                checkLevel(*project);
            }
        }
        return project;
    }

    void checkReferences(const Project& project) {
        const std::vector<TableProblem> problems = validate(project.tables);
        for (Diagnostic& each : validate(project)) {
            const auto problem = std::ranges::find(problems, each.message, &TableProblem::message);
            const auto file = problem != problems.end() ? tableFileOf(*project.settings, problem->table) : std::nullopt;
            if (file) {
                each.place = placeOfCell(*file, *problem);
            } else if (each.place.file.empty()) {
                each.place.file = (fs::path(project.settings->folder) / kProjectFileName).string();
            }
            m_found.push_back(std::move(each));
        }
    }

    void checkLevel(const Project& project) {
        for (const Finding& finding : checkMap(project, nullptr, m_validators, m_progress).value_or(Findings())) {
            m_found.push_back(finding.diagnostic);
        }
    }

    /// The project works without them, so their faults are warnings.
    void checkOtherLevels(Project project) {
        const fs::path first = project.level.file;
        const std::size_t known = m_found.size();
        for (const fs::path& path : levelFilesBelow(fs::path(project.settings->folder) / kLevelsFolder, m_formats)) {
            if (std::error_code absent; fs::equivalent(path, first, absent)) {
                continue;
            }
            if (Result<Level> level = m_formats.readLevel(path, m_found); succeeded(level)) {
                project.level = std::move(*level);
                checkLevel(project);
            }
        }
        for (Diagnostic& each : std::span(m_found).subspan(known)) {
            each.severity = std::min(each.severity, Severity::Warning);
        }
    }

    /// The file is judged as part of the nearest project, in place of that project's own file for the table.
    void checkTable(const fs::path& path, std::string_view tableName) {
        Diagnostics ofProject;
        Result<Project> project = openProjectAbove(path, m_formats, ofProject);
        const Table* known = project ? project->tables.table(path.stem().string()) : nullptr;
        const bool generic = tableName.empty() && known != nullptr && known->isGeneric();
        const Result<Table> rows = m_formats.readTable(path, generic ? "generic" : tableName, m_found);
        if (!succeeded(rows) || rows->isGeneric()) {
            return;
        }
        m_found.insert(m_found.end(), ofProject.begin(), ofProject.end());
        if (!succeeded(project) || !succeeded(overlayRows(*project->tables.table(rows->name()), *rows))) {
            return;
        }
        std::ranges::move(checkModels(*project, m_progress, rows->name()), std::back_inserter(m_found));
        for (const TableProblem& problem : validate(project->tables)) {
            if (problem.table == rows->name() && rows->indexOf(problem.row)) {
                m_found.push_back({problem.severity, problem.message, placeOfCell(path, problem)});
            }
        }
    }

    void checkScenario(const fs::path& path) { succeeded(readScenario(path, m_found, m_formats)); }

    void checkScenariosIn(const fs::path& folder) {
        FileFinder finder;
        for (const std::string& name : finder.namesIn(folder)) {
            if (hasExtension(name, ".json")) {
                checkScenario(folder / name);
            }
        }
    }

    const FormatRegistry& m_formats;
    std::span<const Validator> m_validators;
    const Progress& m_progress;
    Diagnostics m_found;
};

} // namespace

CheckResult checkPath(const fs::path& path, std::string_view tableName, const FormatRegistry& formats,
                      const Progress& progress) {
    return checkPath(path, tableName, formats, std::vector<Validator>(), progress);
}

CheckResult checkPath(const fs::path& path, std::string_view tableName, const FormatRegistry& formats,
                      const std::vector<Validator>& validators, const Progress& progress) {
    return Checker(formats, validators, progress).check(path, tableName);
}

} // namespace trichord
