#pragma once

#include "core/sim/weapons/targets.h"

// Follows what a shot is after, so that its locks and misses can be explained.
namespace trichord {

/// The enemy most nearly ahead, favouring those in sight. Null if none could have been meant.
[[nodiscard]] const Actor* likeliestQuarry(const World& world, const Actor& shot);

/// `meant` is the quarry, if it is known.
void beginPursuit(const World& world, Actor& shot, const Actor* meant = nullptr);

/// Lets the law choose the shot's target, and reports any change.
void updateLock(World& world, Actor& shot, const GuidanceLaw& law);
/// For a lock that was made some other way.
void noteLock(Actor& shot, const Actor& target);

/// Notes how near the last move came.
void trackApproach(const World& world, Actor& shot);

/// Why `searchAccepts` is false, with the field of the spam that decided it.
[[nodiscard]] MissReason whySearchFails(const World& world, const Actor& seeker, const TargetSearch& search,
                                        const Actor& target);

/// `kind` is `Missed` or `InFlight`. `fate` is what became of the shot, such as "hit a wall". Without a `reason`, it
/// is worked out from the pursuit.
void reportMiss(World& world, const Actor& shot, EventKind kind, std::string_view fate,
                const std::optional<MissReason>& reason = std::nullopt);

} // namespace trichord
