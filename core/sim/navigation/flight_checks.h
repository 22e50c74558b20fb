#pragma once

#include "core/base/progress.h"
#include "core/model/project.h"
#include "core/sim/collision/collision_level.h"

namespace trichord {

struct FlightFinding {
    /// Never an error. It has the entity, if one is concerned, and that entity's line.
    Diagnostic diagnostic;
    Vec3 position{0};
};

/// Finds openings too narrow for the player's ship, pickups that it cannot reach, and robots that can flee nowhere.
/// It takes the ship to open every door in the end. Only a sealed level is checked, and only the first few findings
/// of each kind are listed. Nothing only if cancelled.
[[nodiscard]] std::optional<std::vector<FlightFinding>>
checkFlight(const Project& project, std::shared_ptr<const CollisionLevel> level, const Progress& progress = {});

} // namespace trichord
