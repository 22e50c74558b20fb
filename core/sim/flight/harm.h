#pragma once

#include "core/sim/world.h"

namespace trichord {

/// Damage that no weapon dealt. `what` reads on from the body's name: "was crushed by func_door t1". The body may be
/// gone afterwards.
void harm(World& world, Actor& body, double damage, const std::string& what);

/// Destroys the body, for a reason that reads on from its name.
void wreck(World& world, Actor& body, const std::string& what);

} // namespace trichord
