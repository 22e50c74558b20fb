#pragma once

#include "core/sim/weapons/targets.h"

// The polled state machine of a shot whose row has a `spam`.
namespace trichord {

/// When `runSpam` is next due.
[[nodiscard]] Nanoseconds nextSpamTime(const Actor& shot);

/// Looks, turns and fires, at the world's present moment.
void runSpam(World& world, Actor& shot);

/// Where it looks. Nothing if it needs no target, has no shots left or is waiting for a surface.
[[nodiscard]] std::optional<TargetSearch> spamSearchOf(const World& world, const Actor& shot);

} // namespace trichord
