#pragma once

#include "core/authoring/csg_order.h"
#include "core/schema/schema.h"

#include <functional>

namespace trichord {

/// The points whose convex hull is one brush.
using PointCloud = std::vector<Vec3>;

/// A schema whose name is the builder's and whose fields, made with `looseField`, are its parameters.
struct BrushBuilder : Schema {
    /// Fills the box from the origin to `size`, with Z up and +X ahead. Every parameter is there and conforms.
    std::function<Result<std::vector<PointCloud>>(const Vec3& size, const ValueRecord& parameters)> build;
};

/// box, wedge, cylinder, cone, sphere, arch, stairs and spiral_stairs. Plugins add theirs through `CoreContext`.
[[nodiscard]] const std::vector<BrushBuilder>& builtInBuilders();

struct ShapeRequest {
    Box box;
    /// The level's axis that is the shape's up.
    int axis = 2;
    /// About that axis: which way a wedge or a stair climbs, and an arch spans.
    int quarterTurns = 0;
    /// Omitted ones take their defaults.
    ValueRecord parameters;
    std::string texture = "wall";
    /// Rounds corners to whole units, unless the shape is too small for that.
    bool wholeUnits = true;
};

/// Valid brushes with no owner, for a preview or for `addBrushes`.
[[nodiscard]] Result<std::vector<Brush>> buildShape(const BrushBuilder& builder, const ShapeRequest& request);

} // namespace trichord
