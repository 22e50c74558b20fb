#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Applies a spawn's start state and bot to its new actor.
void beginActor(World& world, Actor& actor, const Spawn& spawn);

/// Hands a ship to the bot or, given nothing, takes it back and lets go of its controls.
void setBot(World& world, ActorId ship, const std::optional<BotSettings>& bot);

/// One step of every robot and every bot pilot.
void runMinds(World& world, double seconds);

} // namespace trichord
