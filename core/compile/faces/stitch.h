#pragma once

#include "core/base/progress.h"
#include "core/compile/compiled_level.h"
#include "core/geometry/polygon.h"

namespace trichord {

struct FaceMesh {
    struct Loop {
        /// Which of the input polygons it came from. One may give no loop, or several.
        std::uint32_t polygon = 0;
        /// In `corners`.
        Run corners;
    };

    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> corners;
    /// In the order of the polygons.
    std::vector<Loop> loops;
};

/// Welds the polygons' corners and repairs T-junctions, so that neighbours share whole edges and no cracks show.
[[nodiscard]] FaceMesh stitchPolygons(std::span<const Polygon> polygons, const Progress& progress);

} // namespace trichord
