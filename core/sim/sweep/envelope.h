#pragma once

#include "core/sim/draw_list.h"
#include "core/sim/sweep/sweep.h"

namespace trichord {

/// Where a scenario's shots hit and where they miss: its target is put at each point of a grid in turn.
struct HitEnvelope {
    /// One cell for each point; `scenarioOfCell` opens its run.
    SweepPlan plan;
    std::vector<Vec3> points;
    double spacing = 0;
    /// The result of `runSweep(plan, level)`.
    std::vector<SweepCell> cells;
};

struct EnvelopeGrid {
    /// From the shooter's start, either way along x and y, in level units.
    double reach = 1024;
    double spacing = 64;
    /// Layers above and below the target's own height.
    int layers = 0;
    std::size_t seeds = 1;
};

/// Leaves out the points where the target does not fit, and those outside the level.
[[nodiscard]] Result<HitEnvelope> planEnvelope(const Scenario& scenario,
                                               const std::shared_ptr<const CollisionLevel>& level,
                                               const EnvelopeGrid& grid = {});

/// A level tile at each point, in the colour of its hit rate.
void drawEnvelope(DrawList& list, const HitEnvelope& envelope);

} // namespace trichord
