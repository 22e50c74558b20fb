#pragma once

#include "core/compile/level_export.h"

namespace trichord {

/// Puts a box of sky around the brushes of a level with terrain, and keeps the space under it open. The brushes that
/// it adds have no id. A level without terrain is left as it is.
void closeWithSky(ExportedLevel& exported);

} // namespace trichord
