#pragma once

#include "core/model/tables.h"
#include "importers/doom/patch.h"

namespace trichord::doom {

/// The projectiles and damages of the missiles that the patch changes, each starting from its namesake in `current`.
[[nodiscard]] Result<std::vector<Table>> missileRowsOf(const Patch& patch, const Tables& current,
                                                       const std::string& file, Diagnostics& diagnostics);

} // namespace trichord::doom
