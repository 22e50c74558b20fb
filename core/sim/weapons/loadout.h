#pragma once

#include "core/sim/weapons/armoury.h"
#include "core/sim/world.h"

// What a ship or a robot carries.
namespace trichord {

/// Brings `arms.launchers` up to date with the body's row and the world's tables.
void refreshLoadout(const World& world, Actor& body);

/// Null if it has none.
[[nodiscard]] const LauncherKit* selectedLauncher(const Actor& body);
/// Of the selected launcher.
[[nodiscard]] bool hasAttribute(const Actor& body, LauncherAttribute attribute);
[[nodiscard]] bool hasView(const Actor& body, LauncherView view);

/// What a mode of one of its launchers fires, both counted from 0. Null if nothing.
[[nodiscard]] const ProjectileKit* projectileAt(const Actor& body, std::size_t launcher, std::size_t mode);

[[nodiscard]] double armourOf(const Actor& body);
[[nodiscard]] std::int64_t ammoOf(const Actor& body, std::string_view ammo);
/// A negative amount takes some away.
void addAmmo(Actor& body, std::string_view ammo, std::int64_t amount);

[[nodiscard]] bool canAfford(const Actor& ship, const ProjectileRow& row);
/// Such as "needs 2 Shells and has 1", for a ship that cannot afford it.
[[nodiscard]] std::string describeShortage(const Actor& ship, const ProjectileRow& row);
void payFor(Actor& ship, const ProjectileRow& row);

} // namespace trichord
