#pragma once

#include "core/sim/replay/replay.h"

namespace trichord {

/// One figure of the outcome, in two runs.
struct FigureChange {
    /// "Hits", "First kill" and so on.
    std::string name;
    std::string unit;
    /// Absent if it did not happen.
    std::optional<double> before;
    std::optional<double> after;
};

/// What became of the actor of one name, in two runs.
struct FateChange {
    std::string actor;
    /// Such as "missed sentry by 256 units: never locked: 25° off a 20° cone". Empty if the run had no such actor.
    std::string before;
    std::string after;
    /// Of the later run's event, to go there.
    Nanoseconds time = 0;
    /// The furthest apart that its two paths were at any one time.
    double pathShift = 0;
};

/// The earlier run's paths, for ghosts, are its `history().tracks()`.
struct Comparison {
    /// Every figure that either run has, changed or not.
    std::vector<FigureChange> figures;
    /// Only the actors whose fate or path changed, in order of birth.
    std::vector<FateChange> fates;
    /// When the paths first part.
    std::optional<Nanoseconds> partsAt;
    /// "Hits 0 → 1, damage dealt 0 → 45, …", or "No change".
    std::string summary;
};

/// Both should be recorded to their ends.
[[nodiscard]] Comparison compareRuns(const Replay& before, const Replay& after);

} // namespace trichord
