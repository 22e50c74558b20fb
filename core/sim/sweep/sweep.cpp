#include "core/sim/sweep/sweep.h"

#include "core/base/parallel.h"
#include "core/model/project_settings.h"

#include <fmt/core.h>

#include <mutex>
#include <thread>

namespace trichord {
namespace {

constexpr double kMostSweepRuns = 5e6;
/// Below this many runs a thread, copying the rows costs more than sharing them.
constexpr std::size_t kRunsWorthOwnRows = 50;
constexpr std::size_t kProgressReports = 1000;

/// Every look-up of a row counts a reference, and threads that share the counts fight over their cache lines.
void unshareRows(Scenario& scenario) {
    const Tables shared = scenario.project.tables;
    for (const Table& table : shared.all()) {
        if (table.isGeneric()) {
            continue;
        }
        Table own = table;
        own.clear();
        for (std::size_t row = 0; row < table.size() && own.add(table.record(row)); ++row) {
        }
        if (own.size() == table.size()) {
            *scenario.project.tables.table(table.name()) = std::move(own);
        }
    }
    scenario.project.settings = std::make_shared<ProjectSettings>(*scenario.project.settings);
    scenario.guidance = std::make_shared<GuidanceRegistry>(*scenario.guidance);
}

Result<Scenario> withCellValues(Scenario scenario, const SweepPlan& plan, std::size_t cell) {
    const std::vector<std::size_t> steps = plan.stepsOf(cell);
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
        const SweepAxis& varied = plan.axes[axis];
        if (const Result<> set = assignInScenario(scenario, varied.path, varied.values[steps[axis]]); !set) {
            return fail(set.error());
        }
    }
    return scenario;
}

/// Hands out runs one at a time, so that threads finish together however uneven the cells are.
class SweepJob {
public:
    SweepJob(const SweepPlan& plan, const std::shared_ptr<const CollisionLevel>& level, const Progress& progress)
        : m_plan(plan), m_level(level), m_progress(progress) {
        const std::size_t count = plan.cellCount();
        for (std::size_t cell = count * (plan.shard - 1) / plan.shards; cell < count * plan.shard / plan.shards;
             ++cell) {
            m_cells.push_back({cell, std::vector<Outcome>(plan.seeds)});
        }
        m_total = m_cells.size() * plan.seeds;
    }

    Result<std::vector<SweepCell>> run() && {
        const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
        const std::size_t workers =
            std::min(m_plan.threads > 0 ? std::min<std::size_t>(m_plan.threads, cores) : cores, m_total);
        try {
            withThreads(m_plan.threads, [&] {
                parallelFor(workers, [&](std::size_t) { work(workers > 1 && m_total >= workers * kRunsWorthOwnRows); });
            });
        } catch (const Cancelled&) {
            return {};
        }
        return m_fault ? Result<std::vector<SweepCell>>(fail(*m_fault)) : std::move(m_cells);
    }

private:
    void work(bool ownRows) {
        Scenario base = m_plan.scenario;
        base.expectations.clear();
        if (ownRows && m_next < m_total) {
            unshareRows(base);
        }
        const std::function<void(const World&)> watch = [&](const World&) { m_progress.throwIfCancelled(); };
        Result<Scenario> scenario = base;
        const SweepCell* current = nullptr;
        std::uint64_t firstSeed = 0;
        for (std::size_t job = m_next++; job < m_total; job = m_next++) {
            SweepCell& cell = m_cells[job / m_plan.seeds];
            if (std::exchange(current, &cell) != &cell) {
                scenario = withCellValues(base, m_plan, cell.index);
                firstSeed = scenario ? scenario->seed : 0;
            }
            const Result<FinishedRun> finished = scenario.and_then([&](Scenario& ready) {
                ready.seed = firstSeed + job % m_plan.seeds;
                return runToEnd(ready, m_level, watch);
            });
            if (!finished) {
                noteFault(job, finished.error());
                return;
            }
            cell.runs[job % m_plan.seeds] = finished->outcome;
            if (job % (m_total / kProgressReports + 1) == 0) {
                report(job);
            }
        }
    }

    /// The earliest is kept, so that the message does not depend on the threads.
    void noteFault(std::size_t job, const Diagnostic& fault) {
        const std::lock_guard lock(m_mutex);
        m_next = m_total;
        if (!m_fault || job < m_faultyJob) {
            m_fault = fault;
            m_faultyJob = job;
        }
    }

    void report(std::size_t job) {
        if (const std::unique_lock lock(m_mutex, std::try_to_lock); lock && job >= m_reported) {
            m_reported = job + 1;
            m_progress.report("sweep", static_cast<double>(m_reported) / static_cast<double>(m_total));
        }
    }

    const SweepPlan& m_plan;
    const std::shared_ptr<const CollisionLevel>& m_level;
    const Progress& m_progress;
    std::vector<SweepCell> m_cells;
    std::size_t m_total = 0;
    std::atomic<std::size_t> m_next = 0;
    std::mutex m_mutex;
    std::size_t m_reported = 0;
    std::optional<Diagnostic> m_fault;
    std::size_t m_faultyJob = 0;
};

} // namespace

std::size_t SweepPlan::cellCount() const {
    std::size_t count = 1;
    for (const SweepAxis& axis : axes) {
        count *= axis.values.size();
    }
    return count;
}

std::vector<std::size_t> SweepPlan::stepsOf(std::size_t cell) const {
    std::vector<std::size_t> steps(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0; cell /= axes[axis].values.size()) {
        steps[axis] = cell % axes[axis].values.size();
    }
    return steps;
}

Result<Scenario> scenarioOfCell(const SweepPlan& plan, std::size_t cell, std::size_t seed) {
    if (cell >= plan.cellCount()) {
        return fail(fmt::format("the sweep has no cell {}", cell));
    }
    return withCellValues(plan.scenario, plan, cell).map([&](Scenario scenario) {
        scenario.seed += seed;
        return scenario;
    });
}

std::optional<Estimate> SweepCell::estimate(SweepMetric metric) const {
    std::int64_t shots = 0;
    std::int64_t hits = 0;
    std::vector<double> times;
    std::vector<double> damages;
    for (const Outcome& run : runs) {
        shots += run.shots;
        hits += run.hits;
        damages.push_back(run.damageDealt);
        if (run.firstKill) {
            times.push_back(*run.firstKill);
        }
    }
    switch (metric) {
    case SweepMetric::HitRate:
        return estimateRate(hits, shots);
    case SweepMetric::KillRate:
        return estimateRate(std::ssize(times), std::ssize(runs));
    case SweepMetric::TimeToKill:
        return estimateMean(times);
    case SweepMetric::FleeRate:
        return estimateRate(std::ranges::count(runs, true, &Outcome::fled), std::ssize(runs));
    case SweepMetric::Damage:
        break;
    }
    return estimateMean(damages);
}

Result<std::vector<SweepCell>> runSweep(const SweepPlan& plan, const std::shared_ptr<const CollisionLevel>& level,
                                        const Progress& progress) {
    if (plan.seeds == 0 || plan.shard < 1 || plan.shard > plan.shards) {
        return fail("a sweep needs at least one seed, and a shard from 1 to the number of shards");
    }
    double cells = 1;
    for (const SweepAxis& axis : plan.axes) {
        cells *= static_cast<double>(axis.values.size());
    }
    // Keeps the sums that share out the cells within 64 bits.
    if (cells * static_cast<double>(plan.shards) > 1e18) {
        return fail("a sweep's cells times its shards may be at most 1e18; use fewer steps");
    }
    const double runs = static_cast<double>(plan.seeds) * std::ceil(cells / static_cast<double>(plan.shards));
    if (runs > kMostSweepRuns) {
        return fail(fmt::format("that is {:.0f} runs, and the most is {:.0f}; use fewer steps or seeds, or more shards",
                                runs, kMostSweepRuns));
    }
    return SweepJob(plan, level, progress).run();
}

Range heatRange(std::span<const SweepCell> cells, SweepMetric metric) {
    std::optional<Range> range;
    for (const SweepCell& cell : kSweepMetrics[static_cast<std::size_t>(metric)].isRate ? cells.first(0) : cells) {
        if (const std::optional<Estimate> found = cell.estimate(metric)) {
            const Range known = range.value_or(Range{found->value, found->value});
            range = Range{std::min(known.min, found->value), std::max(known.max, found->value)};
        }
    }
    return range.value_or(Range{0, 1});
}

Vec3 heatColor(double value, const Range& range) {
    const std::array<Vec3, 4> stops{{{0.15, 0.13, 0.38}, {0.16, 0.45, 0.58}, {0.27, 0.73, 0.45}, {0.98, 0.9, 0.25}}};
    const double share = range.max > range.min ? (value - range.min) / (range.max - range.min) : 0.5;
    const double along = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    return glm::mix(stops[stop], stops[stop + 1], along - static_cast<double>(stop));
}

std::string formatMetric(double value, SweepMetric metric) {
    if (kSweepMetrics[static_cast<std::size_t>(metric)].isRate) {
        return fmt::format("{:.0f}%", 100 * value);
    }
    return value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
}

} // namespace trichord
