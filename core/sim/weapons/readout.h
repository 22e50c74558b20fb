#pragma once

#include "core/model/weapon_figures.h"
#include "core/sim/world.h"

// What a HUD shows of a ship's weapons.
namespace trichord {

struct LauncherReadout {
    /// Null if the ship has none.
    std::shared_ptr<const LauncherRow> launcher;
    /// The one being fired, or else the one that `fire` would use.
    std::size_t mode = 0;
    LauncherPhase phase = LauncherPhase::Ready;
    /// Through the phase, from 0 to 1.
    double progress = 1;
    /// Each kind of ammo that the mode costs, and the rounds left.
    std::vector<std::pair<std::string, std::int64_t>> ammo;
    /// Rounds of chaff, if dropping it costs any.
    std::optional<std::int64_t> chaff;
    /// With the view `target_health`: the body in sight that is nearest the crosshair.
    ActorId examined;
};

[[nodiscard]] LauncherReadout launcherReadout(const World& world, const Actor& ship);

} // namespace trichord
