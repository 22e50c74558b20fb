#pragma once

#include "core/sim/sweep/sweep.h"

namespace trichord {

/// A line for each cell. Only the first shard has the header, so that shards joined in order are the whole file.
[[nodiscard]] std::string formatSweepCsv(const SweepPlan& plan, std::span<const SweepCell> cells);

/// The first axis runs across, and the others down.
[[nodiscard]] std::string formatHeatMap(std::string_view title, const SweepPlan& plan, std::span<const SweepCell> cells,
                                        SweepMetric metric);

} // namespace trichord
