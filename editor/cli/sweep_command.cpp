#include "core/base/files.h"
#include "core/base/text.h"
#include "editor/cli/commands.h"
#include "editor/cli/progress_bar.h"
#include "editor/cli/scenario_input.h"
#include "importers/scenario/sweep_files.h"

#include <fmt/core.h>

#include <csignal>

namespace trichord {
namespace {

constexpr int kMostSeeds = 1'000'000;

Diagnostic sweepFault(std::string message) {
    return {Severity::Error, std::move(message)};
}

/// "I/N", with I from 1 to N.
bool readShard(std::string_view text, SweepPlan& plan) {
    const std::size_t slash = std::min(text.find('/'), text.size());
    const double shard = parseNumber(text.substr(0, slash)).value_or(0);
    const double shards = parseNumber(text.substr(std::min(slash + 1, text.size()))).value_or(0);
    if (shard < 1 || shard > shards || shards > 1e6 || shard != std::floor(shard) || shards != std::floor(shards)) {
        return false;
    }
    plan.shard = static_cast<std::size_t>(shard);
    plan.shards = static_cast<std::size_t>(shards);
    return true;
}

Value sweepCellValue(const SweepPlan& plan, const SweepCell& cell) {
    ValueRecord record;
    const std::vector<std::size_t> steps = plan.stepsOf(cell.index);
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
        const std::string& text = plan.axes[axis].values[steps[axis]];
        const std::optional<double> number = parseNumber(text);
        record.push_back({plan.axes[axis].path, number ? Value(*number) : Value(text)});
    }
    for (const SweepMetricName& name : kSweepMetrics) {
        const std::optional<Estimate> found = cell.estimate(name.metric);
        const std::string key(name.key);
        record.push_back({key, found ? Value(found->value) : Value()});
        record.push_back({key + "_low", found && found->low ? Value(*found->low) : Value()});
        record.push_back({key + "_high", found && found->high ? Value(*found->high) : Value()});
    }
    return record;
}

bool seedsChangedNothing(std::span<const SweepCell> cells) {
    return !cells.empty() && std::ranges::all_of(cells, [](const SweepCell& cell) {
        return cell.runs.size() > 1 && std::ranges::count(cell.runs, cell.runs.front()) == std::ssize(cell.runs);
    });
}

class SweepCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        arguments.option("--vary", "TABLE.ROW.FIELD=FROM:TO:STEPS", m_varied,
                         "Try STEPS values, both ends included, or a list: =A,B,C. Takes the paths of --set");
        arguments.flag("--matrix", m_matrix, "Try every launcher against every robot");
        arguments.integer("--seeds", m_seeds, 1, kMostSeeds, "Runs of each cell (default 20)");
        arguments.option("--shard", "I/N", m_shard, "Run part I, from 1, of N. Join the parts in order with cat");
        arguments.option("-o,--output", "OUT.csv", m_csvPath, "Write a line for each cell (required)");
        arguments.option("--plot", "OUT.svg", m_plotPath, "Draw a heat map");
        std::vector<std::string> metrics;
        metrics.reserve(kSweepMetrics.size());
        for (const SweepMetricName& name : kSweepMetrics) {
            metrics.emplace_back(name.key);
        }
        arguments.choice("--metric", m_metric, metrics, "What the heat map shows");
        arguments.integer("--threads", m_threads, 0, 1024, "0 means one for each core");
    }

    Report run() override {
        Report report;
        SweepPlan plan{.seeds = static_cast<std::size_t>(m_seeds), .threads = m_threads};
        if (const std::string fault = usageFault(plan); !fault.empty()) {
            return report.failWith(sweepFault(fault + "; see `trichord sweep --help`"), ExitStatus::WrongUsage);
        }
        std::optional<Scenario> scenario =
            refuseSourceFiles({m_csvPath, m_plotPath}, "the output is a .csv and a plot an .svg", report)
                ? std::nullopt
                : m_input.read(report);
        if (!scenario) {
            return report;
        }
        plan.scenario = std::move(*scenario);
        const Result<> done =
            checkOutputFolders().and_then([&] { return readAxes(plan); }).and_then([&] { return sweep(plan, report); });
        return done ? report : report.failWith(done.error());
    }

private:
    std::string usageFault(SweepPlan& plan) const {
        if (m_csvPath.empty()) {
            return "-o OUT.csv is required";
        }
        if (m_varied.empty() && !m_matrix) {
            return "give --vary, or --matrix";
        }
        if (!readShard(m_shard, plan)) {
            return fmt::format("--shard: expected I/N with I from 1 to N, such as 1/4; found \"{}\"", m_shard);
        }
        const auto malformed = std::ranges::find_if_not(m_varied, hasSweepAxisForm);
        return malformed != m_varied.end() ? "--vary: " + parseSweepAxis({}, *malformed).error().message : "";
    }

    /// Before the work, which may take hours.
    [[nodiscard]] Result<> checkOutputFolders() const {
        for (const std::string& output : {m_csvPath, m_plotPath}) {
            std::error_code error;
            if (!output.empty() &&
                !std::filesystem::is_directory(std::filesystem::absolute(output).parent_path(), error)) {
                return fail("cannot write: its folder does not exist", {output});
            }
        }
        return {};
    }

    Result<> readAxes(SweepPlan& plan) const {
        if (m_matrix) {
            const auto axes = weaponRobotAxes(plan.scenario);
            if (!axes) {
                return fail("--matrix: " + axes.error().message);
            }
            plan.axes = *axes;
        }
        for (const std::string& text : m_varied) {
            Result<SweepAxis> axis = parseSweepAxis(plan.scenario, text);
            if (!axis) {
                return fail("--vary: " + axis.error().message);
            }
            if (std::ranges::any_of(
                    plan.axes, [&](const SweepAxis& other) { return equalsIgnoringCase(other.path, axis->path); })) {
                return fail(fmt::format("--vary: {} is varied twice", axis->path));
            }
            plan.axes.push_back(std::move(*axis));
        }
        return {};
    }

    Result<> sweep(const SweepPlan& plan, Report& report) const {
        const auto level = compileForPlay(plan.scenario, report.diagnostics);
        const Result<std::vector<SweepCell>> cells = runSweep(plan, level, ProgressBar().progress());
        if (!cells) {
            return fail(cells.error());
        }
        const SweepMetric metric = std::ranges::find(kSweepMetrics, m_metric, &SweepMetricName::key)->metric;
        // Until now Ctrl+C has left no file at all. From here it could leave a temporary one.
        std::signal(SIGINT, SIG_IGN);
        Result<> written = writeFileAtomically(m_csvPath, formatSweepCsv(plan, *cells));
        if (written && !m_plotPath.empty()) {
            written = writeDerivedFile(m_plotPath, formatHeatMap(m_input.titleOf(plan.scenario), plan, *cells, metric));
        }
        if (!written) {
            return written;
        }
        if (seedsChangedNothing(*cells)) {
            report.diagnostics.push_back({Severity::Info, "every seed gave the same outcome; to vary the starting "
                                                          "positions, give an actor scatter or yaw_scatter"});
        }
        ValueList values;
        for (const SweepCell& cell : *cells) {
            values.push_back(sweepCellValue(plan, cell));
        }
        const auto runs = static_cast<std::int64_t>(cells->size() * plan.seeds);
        report.fields = {{"runs", runs}, {"seeds", m_seeds}, {"cells", std::move(values)}};
        report.text = fmt::format("{}: {} of {} cells, {} runs", m_csvPath, cells->size(), plan.cellCount(), runs);
        return {};
    }

    ScenarioInput m_input;
    std::vector<std::string> m_varied;
    bool m_matrix = false;
    int m_seeds = 20;
    int m_threads = 0;
    std::string m_shard = "1/1";
    std::string m_csvPath;
    std::string m_plotPath;
    std::string m_metric = "hit_rate";
};

} // namespace

std::unique_ptr<Command> makeSweepCommand() {
    return std::make_unique<SweepCommand>();
}

} // namespace trichord
