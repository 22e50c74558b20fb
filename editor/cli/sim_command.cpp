#include "core/base/files.h"
#include "core/compile/compile.h"
#include "editor/cli/commands.h"
#include "editor/cli/plugins.h"
#include "importers/paths/file_finder.h"
#include "importers/scenario/plot_svg.h"
#include "importers/scenario/scenario_reader.h"
#include "importers/scenario/trace_csv.h"

#include <fmt/core.h>

namespace trichord {
namespace {

Value eventValue(const Event& event) {
    ValueRecord record{
        {"time", toSeconds(event.time)}, {"kind", std::string(eventKindName(event.kind))},
        {"actor", event.actorName},      {"other", event.otherName.empty() ? Value() : Value(event.otherName)},
        {"position", event.position},    {"message", event.message}};
    for (const auto& [name, number] : event.numbers) {
        record.push_back({name, number});
    }
    return record;
}

void describeOutcome(const World& world, std::span<const Event> events, Report& report) {
    ValueList eventValues;
    for (const Event& event : events) {
        eventValues.push_back(eventValue(event));
        report.text += fmt::format("{:7.3f} s  {}\n", toSeconds(event.time), describe(event));
        if (event.kind == EventKind::Problem) {
            report.diagnostics.push_back({Severity::Warning, describe(event)});
        }
    }
    ValueList actors;
    for (const ActorId id : world.bodies()) {
        const Actor& actor = *world.find(id);
        actors.emplace_back(ValueRecord{{"name", actor.name},
                                        {"position", actor.position},
                                        {"velocity", actor.velocity},
                                        {"shields", actor.shields()}});
        if (actor.kind == ActorKind::Ship) {
            report.text += fmt::format("{:7.3f} s  {} ends at {:.1f} {:.1f} {:.1f}, moving at {:.1f} units/s\n",
                                       toSeconds(world.time()), actor.name, actor.position.x, actor.position.y,
                                       actor.position.z, glm::length(actor.velocity));
        }
    }
    const std::string hash = fmt::format("{:016x}", world.stateHash());
    report.text += "state hash " + hash;
    report.fields = {{"state_hash", hash}, {"events", std::move(eventValues)}, {"actors", std::move(actors)}};
}

class SimCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("SCENARIO", m_path, "A scenario file");
        arguments.option("--set", "TABLE.ROW.FIELD=VALUE", m_assignments, "Change a table cell for this run");
        arguments.option("--trace", "OUT.csv", m_tracePath, "Write every actor's position and velocity at each step");
        arguments.option("--plot", "OUT.svg", m_plotPath, "Draw the paths, speeds and events");
    }

    Report run() override {
        Report report;
        for (const std::string& output : {m_tracePath, m_plotPath}) {
            if (hasExtension(output, ".json") || hasExtension(output, ".map")) {
                return report.failWith({Severity::Error,
                                        "a trace is a .csv and a plot an .svg; neither may replace a source file",
                                        {output}},
                                       ExitStatus::WrongUsage);
            }
        }
        Result<Scenario> scenario = readScenario(m_path, report.diagnostics, extensions().formats());
        if (!scenario) {
            return report.failWith(scenario.error());
        }
        scenario->guidance = extensions().guidance();
        for (const std::string& assignment : m_assignments) {
            if (const Result<> assigned = scenario->project.tables.assign(assignment); !assigned) {
                return report.failWith({Severity::Error, "--set: " + assigned.error().message},
                                       hasAssignmentForm(assignment) ? ExitStatus::InputFault : ExitStatus::WrongUsage);
            }
        }
        std::ranges::move(validate(*scenario), std::back_inserter(report.diagnostics));
        if (hasErrors(report.diagnostics)) {
            return report;
        }
        const Result<> played = play(*scenario, report);
        return played ? report : report.failWith(played.error());
    }

private:
    static bool hasAssignmentForm(std::string_view text) {
        const std::size_t sign = text.find('=');
        return sign != std::string_view::npos && std::ranges::count(text.substr(0, sign), '.') >= 2;
    }

    /// A level that leaks can still be flown, so its faults are only warnings here.
    static std::shared_ptr<const CompiledLevel> compile(const Scenario& scenario, Diagnostics& diagnostics) {
        auto level = scenario.hasLevel ? compileLevel(scenario.project.level, {.clipHulls = false}) : std::nullopt;
        if (!level) {
            return nullptr;
        }
        for (Diagnostic diagnostic : level->diagnostics) {
            diagnostic.severity = std::min(diagnostic.severity, Severity::Warning);
            diagnostics.push_back(std::move(diagnostic));
        }
        return std::make_shared<CompiledLevel>(std::move(*level));
    }

    Result<> play(const Scenario& scenario, Report& report) const {
        Result<ScenarioRun> started = ScenarioRun::start(scenario, compile(scenario, report.diagnostics));
        if (!started) {
            return fail(started.error());
        }
        World& world = started->world();
        Recording recording;
        recording.add(world);
        while (!started->finished()) {
            started->step();
            if (!m_tracePath.empty() || !m_plotPath.empty()) {
                recording.add(world);
            }
        }
        const std::vector<Event> events = world.takeEvents();
        describeOutcome(world, events, report);

        Result<> written = m_tracePath.empty() ? Result<>() : writeDerivedFile(m_tracePath, formatTrace(recording));
        if (!written || m_plotPath.empty()) {
            return written;
        }
        const std::string title =
            scenario.description.empty() ? std::filesystem::path(m_path).filename().string() : scenario.description;
        return writeDerivedFile(m_plotPath, formatPlot(title, recording, events, world.level().compiled()));
    }

    std::string m_path;
    std::vector<std::string> m_assignments;
    std::string m_tracePath;
    std::string m_plotPath;
};

} // namespace

std::unique_ptr<Command> makeSimCommand() {
    return std::make_unique<SimCommand>();
}

} // namespace trichord
