#pragma once

#include "core/sim/world.h"

// Follows what a shot is after, so that its locks and misses can be explained.
namespace trichord {

/// The enemy most nearly ahead, favouring those in sight. Null if none could have been meant.
[[nodiscard]] const Actor* likeliestQuarry(const World& world, const Actor& shot);

void beginPursuit(const World& world, Actor& shot);

/// Lets the law choose the shot's target, and reports any change.
void updateLock(World& world, Actor& shot, const GuidanceLaw& law);

/// Notes how near the last step came.
void trackApproach(const World& world, Actor& shot);

/// `kind` is `Missed` or `InFlight`. `fate` is what became of the shot, such as "hit a wall".
void reportMiss(World& world, const Actor& shot, EventKind kind, std::string_view fate);

} // namespace trichord
