#pragma once

#include "core/sim/guidance/doom/doom_missile.h"
#include "core/sim/world.h"

// How a Doom missile sees the world. Only this and the law's moves apply `doom_scale`.
namespace trichord::doom {

/// A target is a sphere, so its feet are at the bottom and its height is its diameter.
[[nodiscard]] Sighting sightingOf(const World& world, const Actor& shot, const Actor& target, Nanoseconds time);

/// Whether the target is within the frame's `fov` and in sight and, for `find_tracer`, within its `blocks`.
[[nodiscard]] Judgement judgeSearch(const World& world, const Actor& shot, Angle facing, const DoomFrame& frame,
                                    const Actor& target, Nanoseconds time);

/// A_FindTracer: the first that `judgeSearch` accepts, in growing rings of cells. Null if there is none.
[[nodiscard]] const Actor* findTracer(const World& world, const Actor& shot, Angle facing, const DoomFrame& frame,
                                      Nanoseconds time);

} // namespace trichord::doom
