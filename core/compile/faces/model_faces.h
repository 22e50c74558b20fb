#pragma once

#include "core/compile/csg/fragments.h"
#include "core/compile/faces/stitch.h"
#include "core/compile/faces/surfaces.h"
#include "core/compile/tree/tree.h"

namespace trichord {

struct NodeFace {
    NodeIndex node = 0;
    bool flipped = false;
    std::uint32_t surface = 0;
    BrushId brush;
    Polygon polygon;
    /// The open leafs from which an engine should draw it.
    std::span<const NodeIndex> leafs;
};

struct ModelFaces {
    SurfaceTable surfaces;
    /// In order of node.
    std::vector<NodeFace> faces;
    /// Its polygons are `faces`.
    FaceMesh mesh;
};

/// Hands the drawn fragments to the tree's nodes, then merges, subdivides and stitches them. The world keeps only
/// faces that an open leaf can see; a brush entity keeps them all.
[[nodiscard]] ModelFaces buildFaces(std::span<const Fragment> drawn, const Tree& tree, const Vec3& origin, bool world,
                                    ArenaPool& pool, const Progress& progress);

} // namespace trichord
