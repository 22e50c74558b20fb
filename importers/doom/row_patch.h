#pragma once

#include "core/model/tables.h"
#include "core/model/weapon_rows.h"
#include "importers/doom/patch.h"

namespace trichord::doom {

struct PatchedThing {
    int number = 0;
    /// The patch's number for each of the row's frames.
    std::vector<int> flight;
};

/// Changes as little of the patch as makes one thing fly as the row does, and leaves every other missile as it was.
/// `tables` has the row's damages.
[[nodiscard]] Result<PatchedThing> applyRow(Patch& patch, const ProjectileRow& row, const Tables& tables,
                                            const std::string& file, Diagnostics& diagnostics);

} // namespace trichord::doom
