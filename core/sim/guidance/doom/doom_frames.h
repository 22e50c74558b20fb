#pragma once

#include "core/sim/guidance/doom/doom_missile.h"
#include "core/sim/world.h"

namespace trichord::doom {

/// The row's speed, with the difficulty's factor.
[[nodiscard]] Fixed speedOf(const Actor& shot);

/// Counts the frame down on tic number `tic`, and enters those that follow, running their actions. Returns false when
/// the missile's frames have ended, or are faulty.
[[nodiscard]] bool advanceFrames(World& world, Actor& shot, Missile& missile, std::int64_t tic);

} // namespace trichord::doom
