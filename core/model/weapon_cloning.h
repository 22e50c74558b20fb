#pragma once

#include "core/model/tables.h"

namespace trichord {

/// "New weapon": copies a launcher with every projectile, spam and damage that it leads to, so that editing the copy
/// changes no other weapon. Ammo stays shared. Returns the copy's name, which is made up if `newName` is empty. On
/// failure nothing changes.
[[nodiscard]] Result<std::string> cloneWeapon(Tables& tables, std::string_view launcher, std::string_view newName = "");

} // namespace trichord
