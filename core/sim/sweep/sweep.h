#pragma once

#include "core/sim/replay/outcome.h"
#include "core/sim/sweep/statistics.h"
#include "core/sim/sweep/sweep_axis.h"

namespace trichord {

/// A cell is one value from each axis. Cells are numbered with the last axis changing fastest.
struct SweepPlan {
    Scenario scenario;
    std::vector<SweepAxis> axes;
    /// Each cell is run with the scenario's seed and those that follow it.
    std::size_t seeds = 20;
    /// Runs only the `shard`th, from 1, of `shards` consecutive parts of the cells.
    std::size_t shard = 1;
    std::size_t shards = 1;
    /// 0 means one for each core. The result is the same for any count.
    int threads = 0;

    [[nodiscard]] std::size_t cellCount() const;
    /// An index into each axis's values.
    [[nodiscard]] std::vector<std::size_t> stepsOf(std::size_t cell) const;
};

/// Exactly what the sweep runs for that cell and its `seed`th seed, from 0.
[[nodiscard]] Result<Scenario> scenarioOfCell(const SweepPlan& plan, std::size_t cell, std::size_t seed);

enum class SweepMetric : std::uint8_t { HitRate, KillRate, TimeToKill, FleeRate, Damage };

struct SweepMetricName {
    SweepMetric metric;
    /// As CSV and the command line spell it.
    std::string_view key;
    std::string_view label;
    bool isRate;
};
inline constexpr std::array<SweepMetricName, 5> kSweepMetrics{{
    {SweepMetric::HitRate, "hit_rate", "Hit rate", true},
    {SweepMetric::KillRate, "kill_rate", "Kill rate", true},
    {SweepMetric::TimeToKill, "time_to_kill", "Time to kill (s)", false},
    {SweepMetric::FleeRate, "flee_rate", "Flee rate", true},
    {SweepMetric::Damage, "damage", "Damage dealt", false},
}};

struct SweepCell {
    std::size_t index = 0;
    /// One for each seed.
    std::vector<Outcome> runs;

    /// The hit rate is of shots, the other rates are of runs, and the time to kill is of the runs with a kill.
    /// Nothing where there is nothing to count.
    [[nodiscard]] std::optional<Estimate> estimate(SweepMetric metric) const;
    bool operator==(const SweepCell&) const = default;
};

/// The shard's cells in order, or none if cancelled. `level` is from `compileForPlay`.
[[nodiscard]] Result<std::vector<SweepCell>>
runSweep(const SweepPlan& plan, const std::shared_ptr<const CollisionLevel>& level, const Progress& progress = {});

/// What a heat map's colours span: 0 to 1 for a rate, or else the cells' own range.
[[nodiscard]] Range heatRange(std::span<const SweepCell> cells, SweepMetric metric);
/// Red, green and blue for a value: dark blue through green to yellow, always brighter, so it reads without colour too.
[[nodiscard]] Vec3 heatColor(double value, const Range& range);
/// "75%", or three digits.
[[nodiscard]] std::string formatMetric(double value, SweepMetric metric);

} // namespace trichord
