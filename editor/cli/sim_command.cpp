#include "core/base/files.h"
#include "core/sim/expect/expectation_checker.h"
#include "core/sim/replay/outcome.h"
#include "editor/cli/commands.h"
#include "editor/cli/scenario_input.h"
#include "importers/scenario/plot_svg.h"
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

Value outcomeValue(const Outcome& outcome) {
    const auto orNull = [](const std::optional<double>& number) { return number ? Value(*number) : Value(); };
    return ValueRecord{{"shots", outcome.shots},
                       {"hits", outcome.hits},
                       {"damage", outcome.damageDealt},
                       {"damage_taken", outcome.damageTaken},
                       {"kills", outcome.kills},
                       {"time_to_kill", orNull(outcome.firstKill)},
                       {"nearest_miss", orNull(outcome.nearestMiss)},
                       {"fled", outcome.fled}};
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

void describeExpectations(const Scenario& scenario, std::span<const ExpectationResult> results, Report& report) {
    ValueList values;
    for (std::size_t index = 0; index < results.size(); ++index) {
        values.emplace_back(ValueRecord{{"expected", scenario.expectations[index].text},
                                        {"line", scenario.expectations[index].place.line},
                                        {"passed", results[index].passed},
                                        {"found", results[index].found},
                                        {"time", toSeconds(results[index].time)}});
    }
    report.fields.push_back({"expectations", std::move(values)});
    if (!results.empty()) {
        report.text += fmt::format("\n{} of {} expectations met",
                                   std::ranges::count(results, true, &ExpectationResult::passed), results.size());
    }
    std::ranges::move(describeFailures(scenario.expectations, results), std::back_inserter(report.diagnostics));
}

class SimCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        arguments.option("--trace", "OUT.csv", m_tracePath, "Write every actor's position and velocity at each step");
        arguments.option("--plot", "OUT.svg", m_plotPath, "Draw the paths, speeds and events");
    }

    Report run() override {
        Report report;
        const std::optional<Scenario> scenario =
            refuseSourceFiles({m_tracePath, m_plotPath}, "a trace is a .csv and a plot an .svg", report)
                ? std::nullopt
                : m_input.read(report);
        if (!scenario) {
            return report;
        }
        const Result<> played = play(*scenario, report);
        return played ? report : report.failWith(played.error());
    }

private:
    Result<> play(const Scenario& scenario, Report& report) const {
        Recording recording;
        const Result<FinishedRun> run =
            runToEnd(scenario, compileForPlay(scenario, report.diagnostics), [&](const World& world) {
                if (!m_tracePath.empty() || !m_plotPath.empty()) {
                    recording.add(world);
                }
            });
        if (!run) {
            return fail(run.error());
        }
        describeOutcome(run->world, run->events, report);
        report.fields.push_back({"outcome", outcomeValue(run->outcome)});
        describeExpectations(scenario, run->expectations, report);

        Result<> written = m_tracePath.empty() ? Result<>() : writeDerivedFile(m_tracePath, formatTrace(recording));
        if (!written || m_plotPath.empty()) {
            return written;
        }
        return writeDerivedFile(
            m_plotPath, formatPlot(m_input.titleOf(scenario), recording, run->events, run->world.level().compiled()));
    }

    ScenarioInput m_input;
    std::string m_tracePath;
    std::string m_plotPath;
};

} // namespace

std::unique_ptr<Command> makeSimCommand() {
    return std::make_unique<SimCommand>();
}

} // namespace trichord
