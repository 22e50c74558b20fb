#pragma once

#include "core/model/brush_geometry.h"

// The skin of a solid, as other programs give it: polygons that may be concave, noisy or incomplete.
namespace trichord {

/// In level units: corners this close are one, and one this close to a plane lies on it. Files with single-precision
/// numbers stray by 0.004 at 32,768 units.
constexpr double kSurfaceNoise = 0.01;

struct SurfacePolygon {
    /// Counter-clockwise from outside.
    std::vector<Vec3> corners;
    std::string texture;
    /// None leaves the texture as a new face has it.
    std::optional<TextureMapping> mapping;
};

using SurfacePolygons = std::vector<SurfacePolygon>;

/// The normal, as long as the area. Right for concave polygons too.
[[nodiscard]] Vec3 areaVectorOf(std::span<const Vec3> corners);
[[nodiscard]] Box boundsOf(const SurfacePolygons& surface);
/// Negative if the polygons face inwards.
[[nodiscard]] double enclosedVolume(const SurfacePolygons& surface);
void turnInsideOut(SurfacePolygons& surface);
/// If every corner is very nearly on the unit grid, puts them all there. True if any moved visibly.
bool snapNoisyCorners(SurfacePolygons& surface);

/// The rims of the surface's holes, each in the order of a polygon that would close it. An edge that several shorter
/// ones meet is no rim.
[[nodiscard]] std::vector<std::vector<Vec3>> holesOf(const SurfacePolygons& surface);
/// The parts that share no corner.
[[nodiscard]] std::vector<SurfacePolygons> shellsOf(SurfacePolygons surface);

} // namespace trichord
