#pragma once

#include "core/geometry/vec.h"
#include "core/sim/actor_id.h"
#include "core/sim/clock.h"
#include "core/sim/guidance/judgement.h"

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace trichord {

class StateHasher;

/// The state of a body's launchers.
struct Armament {
    /// The firing mode pressed since the last step, so that a tap shorter than a step still fires.
    std::optional<std::size_t> tappedMode;
    std::optional<Nanoseconds> lastShot;

    void addTo(StateHasher& hash) const;
};

/// All that a guidance law may remember. The meaning of `words` is the law's own.
struct GuidanceState {
    ActorId target;
    std::array<std::int64_t, 4> words{};
};

/// The evidence for explaining a miss. It has no effect on the flight.
struct Pursuit {
    /// The last target locked or, before any, the enemy that the shot was most nearly aimed at.
    ActorId quarry;
    std::string quarryName;
    double closestGap = std::numeric_limits<double>::infinity();
    bool everLocked = false;
    /// Why the lock was lost or, if there was none, the nearest that it came.
    std::optional<Judgement> refusal;
};

struct ShotState {
    ActorId shooter;
    GuidanceState guidance;
    bool burntOut = false;
    Pursuit pursuit;
    std::vector<Vec3> trail;

    void addTo(StateHasher& hash) const;
};

} // namespace trichord
