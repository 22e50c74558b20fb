#pragma once

#include "core/geometry/polygon.h"
#include "core/model/brush_geometry.h"

namespace trichord {

/// Appends pieces of the polygon small enough for every Quake engine's lightmaps: 16 cells of 16 texels each way.
void subdivideForLightmaps(Polygon polygon, const TextureMapping& mapping, Arena& arena, std::vector<Polygon>& pieces);

} // namespace trichord
