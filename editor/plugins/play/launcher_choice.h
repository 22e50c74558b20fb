#pragma once

#include "core/sim/world.h"

namespace trichord {

// A pilot's choice of launcher and firing mode, which `Controls::weapon` and `Controls::mode` hold.

/// Does nothing if the ship has no such launcher.
void chooseLauncher(Controls& controls, const Actor& ship, int index);
void cycleLauncher(Controls& controls, const Actor& ship, int by);
void cycleMode(Controls& controls, const Actor& ship, const Tables& tables);

} // namespace trichord
