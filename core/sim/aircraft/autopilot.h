#pragma once

#include "core/sim/world.h"

namespace trichord {

/// The bot's stick and levers for flying at a place `offset` away. It takes off first, keeps clear of the ground, and
/// flies out and back when the place is too near to turn to. With no place it circles, or stays parked.
[[nodiscard]] Controls autopilotControls(const World& world, const Actor& aircraft, const std::optional<Vec3>& offset);

} // namespace trichord
