#pragma once

#include "core/model/tables.h"

namespace trichord {

/// Appends the weapons of Quake 3, FI and Descent 3, their ammo and pickups, and ships that carry them. None
/// refers to a row from elsewhere, which a project may have renamed.
void addDefaultWeapons(Tables& tables);

} // namespace trichord
