#pragma once

#include "core/model/tables.h"

namespace trichord {

/// Appends the revenant's missile in both forms, its damage, its launcher and a ship that carries it.
void addDefaultDoomRows(Tables& tables);

} // namespace trichord
