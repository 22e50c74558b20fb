#pragma once

#include "core/authoring/pick_index.h"

namespace trichord {

class Terrain;

/// Lowers the selection, as one piece, until it rests on a drawn surface or the terrain. `index` must hold the level as
/// it now is.
[[nodiscard]] Result<> dropToFloor(Level& level, const Selection& selection, const PickIndex& index,
                                   const EditScope& scope, const Terrain* terrain = nullptr);

} // namespace trichord
