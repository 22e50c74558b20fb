#pragma once

#include "core/compile/level_export.h"
#include "core/geometry/box_index.h"
#include "core/geometry/plane_table.h"

namespace trichord {

struct Side {
    /// Facing out of the solid.
    Plane plane;
    Polygon polygon;
    /// What gives the side its texture; null for a bevel or a cut through the inside of a brush.
    const BrushFace* face = nullptr;
    const SourceBrush* source = nullptr;
    PlaneId planeId = 0;
    bool drawn = false;
    /// Known to be hidden, so that CSG need not find out.
    bool buried = false;
};

/// A convex volume: a brush, a piece of a carved one, or one grown for a clip hull.
struct Solid {
    std::span<Side> sides;
    Box bounds;
    Material material;
    /// Null for the background.
    const SourceBrush* source = nullptr;
};

/// Given only their sides' planes, snaps those and works out polygons and bounds. Sides that do not touch their solid
/// are dropped, and a solid with no volume is left with no sides.
void shapeSolids(std::span<Solid> solids, ArenaPool& pool);

/// The model's brushes in order, relative to its origin. Degenerate ones are reported and left out.
[[nodiscard]] std::vector<Solid> solidsOf(const Level& level, const ModelSource& model, ArenaPool& pool,
                                          Diagnostics& diagnostics);

/// Solids with an index for finding them by place.
class SolidSet {
public:
    SolidSet() = default;
    explicit SolidSet(std::vector<Solid> solids);

    [[nodiscard]] const std::vector<Solid>& all() const { return m_solids; }
    [[nodiscard]] const BoxIndex& index() const { return m_index; }
    [[nodiscard]] const Box& bounds() const { return m_bounds; }

    /// Each solid reaches `margin` beyond its sides.
    [[nodiscard]] Contents contentsAt(const Vec3& point, double margin = tolerance::kOnPlane / 100) const;

private:
    std::vector<Solid> m_solids;
    BoxIndex m_index;
    Box m_bounds;
};

} // namespace trichord
