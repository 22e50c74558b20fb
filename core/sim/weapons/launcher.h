#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Notes the buttons that have just gone down. Call it before the controls change.
void notePresses(Actor& ship, const Controls& controls);

/// One step of a ship's weapon controls: switching, abilities, chaff and firing, each at its exact time.
void runLauncher(World& world, Actor& ship);

/// When a mode of the selected launcher is next free of recoil, reload and switching.
[[nodiscard]] Nanoseconds readyTimeOf(const Actor& ship, std::size_t mode);
/// When the mode whose trigger is held will fire, or begin to charge.
[[nodiscard]] Nanoseconds firingTimeOf(const Actor& ship, const HeldTrigger& trigger);

/// The mode that the `fire` control uses.
[[nodiscard]] std::size_t primaryModeOf(const Controls& controls);

/// What a mode of the launcher that the ship's controls ask for fires.
[[nodiscard]] Result<std::shared_ptr<const ProjectileRow>> projectileOf(const World& world, const Actor& ship,
                                                                        std::size_t mode);

/// A shot that is not in the world.
struct ShotPreview {
    /// Where it would be when it starts to search.
    Actor shot;
    const GuidanceLaw* law = nullptr;
    ActorId target;
};

/// The shot that `fire` would make now, at the muzzle. Nothing if there is none.
[[nodiscard]] std::optional<Actor> nextShotOf(const World& world, const Actor& ship);
/// The same, once it starts to search. Nothing unless it homes.
[[nodiscard]] std::optional<ShotPreview> previewShot(const World& world, const Actor& ship);

} // namespace trichord
