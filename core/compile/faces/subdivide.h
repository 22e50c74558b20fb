#pragma once

#include "core/geometry/polygon.h"
#include "core/model/brush_geometry.h"

namespace trichord {

/// In level units to a texel. At this scale a lightmap covers under three units.
constexpr double kFinestTextureScale = 0.01;

/// Such a face is compiled with the default projection.
[[nodiscard]] bool isTooFine(const TextureProjection& projection);

/// Appends pieces of the polygon small enough for every Quake engine's lightmaps: 16 cells of 16 texels each way.
void subdivideForLightmaps(Polygon polygon, const TextureMapping& mapping, Arena& arena, std::vector<Polygon>& pieces);

} // namespace trichord
