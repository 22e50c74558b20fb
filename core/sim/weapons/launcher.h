#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Fires if a trigger is down and its mode has reloaded.
void runLauncher(World& world, Actor& ship, double seconds);

/// What a mode of the ship's selected launcher fires.
[[nodiscard]] Result<std::shared_ptr<const ProjectileRow>> projectileOf(const World& world, const Actor& ship,
                                                                        std::size_t mode);

/// A shot that is not in the world.
struct ShotPreview {
    /// Where it would be when it starts to search.
    Actor shot;
    const GuidanceLaw* law = nullptr;
    ActorId target;
};

/// The ship's primary fire, if it were fired now. Nothing unless it homes.
[[nodiscard]] std::optional<ShotPreview> previewShot(const World& world, const Actor& ship);

} // namespace trichord
