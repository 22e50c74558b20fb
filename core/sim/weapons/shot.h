#pragma once

#include "core/sim/world.h"

namespace trichord {

/// One step of every shot, after the bodies have moved. Those spawned on the way fly the rest of the step.
/// `locate` gives a living shot without reading it, as `World::find` must, so that it can be fetched ahead.
void flyShots(World& world, FunctionRef<Actor&(ActorId)> locate);

/// The shot's law, unless it has none, has burnt out or is steered by hand.
[[nodiscard]] const GuidanceLaw* activeLaw(const World& world, const Actor& shot);

} // namespace trichord
