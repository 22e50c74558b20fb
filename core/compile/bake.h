#pragma once

#include "core/base/diagnostic.h"
#include "core/model/level.h"

namespace trichord {

/// The same solid as a plain Quake map, with additive brushes only: carved brushes become their pieces, a solid
/// background becomes brushes that end 64 units beyond the rest, and `zoneportal` becomes `hint`.
[[nodiscard]] Level bakeLevel(const Level& level, Diagnostics& diagnostics);

} // namespace trichord
