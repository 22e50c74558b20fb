#pragma once

#include "core/sim/range/range.h"
#include "core/sim/range/range_cone.h"

namespace trichord {

struct RangeSplash {
    Vec3 centre{0};
    double radius = 0;
};

/// A whole run on the firing range, and what came of it. Lengths are in level units.
struct RangeTrial {
    /// At time 0, to be copied and played.
    ScenarioRun start;
    /// Until a little after the last shot has ended and the launcher is ready again.
    double seconds = 0;
    FiringMode mode;

    int shotsFired = 0;
    bool hit = false;
    bool destroyed = false;
    double damage = 0;
    /// Such as "Hit for 35 after 0.82 s", and the words of the event that explains it.
    std::string verdict;
    std::string reason;

    std::vector<RangeCone> cones;
    std::vector<RangeSplash> splashes;
    /// Of the target, then of the first shots.
    std::vector<std::vector<Vec3>> paths;
};

[[nodiscard]] Result<RangeTrial>
tryOnRange(const Project& project, const RangeSetup& setup,
           std::shared_ptr<const GuidanceRegistry> guidance = GuidanceRegistry::builtIn());

} // namespace trichord
