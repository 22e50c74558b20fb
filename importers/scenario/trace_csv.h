#pragma once

#include "core/sim/recording.h"

namespace trichord {

/// One line for each actor at each step: time,actor,x,y,z,vx,vy,vz.
[[nodiscard]] std::string formatTrace(const Recording& recording);

} // namespace trichord
