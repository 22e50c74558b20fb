#pragma once

#include "core/sim/world.h"

// How a shot ends, whether it flew or arrived at once.
namespace trichord {

enum class Ending : std::uint8_t { Hit, Miss, Pierced, Faded };

/// Leaves the shot's trail and its damage's hit or miss event to be drawn.
void showEnding(World& world, Actor& shot, Ending ending);

/// Splash, alarm, visual event and `death_proj`, where the shot is now. Returns whether the splash reached anyone.
bool burst(World& world, Actor& shot, ActorId struck);

/// Spawns the shot's `transit`, if it has one.
void transform(World& world, const Actor& shot);

/// Ends a flying shot on `struck`, or else reports its miss. `fate` is such as "hit a wall".
void explode(World& world, Actor& shot, Actor* struck, std::string_view fate);

/// Ends a flying shot of old age: it turns into its `transit`, or else explodes.
void expire(World& world, Actor& shot, std::string_view fate);

/// Whether it has splash and no impact damage, as a grenade may. Its splash then counts as hitting, and does not spare
/// what it strikes. Never so for a Descent missile.
[[nodiscard]] bool reliesOnSplash(const Actor& shot);

/// False for chaff, and for stages of a weapon that are not meant to strike anything.
[[nodiscard]] bool missIsWorthReporting(const Actor& shot);

} // namespace trichord
