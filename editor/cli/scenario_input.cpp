#include "editor/cli/scenario_input.h"

#include "core/sim/sweep/sweep_axis.h"
#include "editor/cli/plugins.h"
#include "importers/paths/file_finder.h"
#include "importers/scenario/scenario_reader.h"

namespace trichord {
namespace {

bool hasAssignmentForm(std::string_view text) {
    const std::size_t sign = text.find('=');
    const int dots = text.starts_with("rules.") || text.starts_with("scenario.") ? 1 : 2;
    return sign != std::string_view::npos && std::ranges::count(text.substr(0, sign), '.') >= dots;
}

} // namespace

void ScenarioInput::declare(Arguments& arguments) {
    arguments.positional("SCENARIO", m_path, "A scenario file");
    arguments.option("--set", "TABLE.ROW.FIELD=VALUE", m_assignments,
                     "Change a table cell for this run; also rules.FIELD, scenario.KEY and actors.NAME.KEY");
}

std::optional<Scenario> ScenarioInput::read(Report& report) const {
    Result<Scenario> scenario = readScenario(m_path, report.diagnostics, extensions().formats());
    if (!scenario) {
        report.diagnostics.push_back(scenario.error());
        return std::nullopt;
    }
    scenario->guidance = extensions().guidance();
    for (const std::string& assignment : m_assignments) {
        const std::size_t sign = assignment.find('=');
        const Result<> assigned =
            hasAssignmentForm(assignment)
                ? assignInScenario(*scenario, assignment.substr(0, sign), assignment.substr(sign + 1))
                : fail("expected TABLE.ROW.FIELD=VALUE, found \"" + assignment + '"');
        if (!assigned) {
            report.diagnostics.push_back({Severity::Error, "--set: " + assigned.error().message});
            report.status = hasAssignmentForm(assignment) ? ExitStatus::InputFault : ExitStatus::WrongUsage;
            return std::nullopt;
        }
    }
    std::ranges::move(validate(*scenario), std::back_inserter(report.diagnostics));
    return hasErrors(report.diagnostics) ? std::nullopt : std::optional(std::move(*scenario));
}

std::string ScenarioInput::titleOf(const Scenario& scenario) const {
    return scenario.description.empty() ? std::filesystem::path(m_path).filename().string() : scenario.description;
}

bool refuseSourceFiles(const std::vector<std::string>& outputs, std::string_view wanted, Report& report) {
    for (const std::string& output : outputs) {
        if (hasExtension(output, ".json") || hasExtension(output, ".map")) {
            report.diagnostics.push_back(
                {Severity::Error, std::string(wanted) + "; neither may replace a source file", {output}});
            report.status = ExitStatus::WrongUsage;
            return true;
        }
    }
    return false;
}

} // namespace trichord
