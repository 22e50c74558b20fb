#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "importers/mesh/surface.h"

namespace trichord {

constexpr std::size_t kMostPolygonsInSolid = 8192;
constexpr std::size_t kMostPiecesInSolid = 16384;

struct ConvexPieces {
    /// With Valve 220 faces and no owner. They touch exactly and do not overlap.
    std::vector<Brush> brushes;
    /// Polygons that became part of a face with another's texture or alignment.
    std::size_t lostLooks = 0;
};

/// Fills a closed surface, whose polygons face outwards, with brushes: one if it is convex. The surface may pass
/// through itself. The error has no place.
[[nodiscard]] Result<ConvexPieces> convexPiecesOf(const SurfacePolygons& surface, const Progress& progress = {});

/// A brush of that thickness behind a flat polygon, whose other faces have `sideTexture`.
[[nodiscard]] SurfacePolygons slabBehind(const SurfacePolygon& polygon, double thickness,
                                         const std::string& sideTexture);

} // namespace trichord
