#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Sets the controls of a ship that the bot flies. It knows where each uncloaked enemy is, and nothing else that a
/// player would not.
void flyBot(World& world, Actor& ship);

} // namespace trichord
