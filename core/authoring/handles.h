#pragma once

#include "core/authoring/objects.h"
#include "core/authoring/snapping.h"

// Vertex, edge and face editing. A brush is rebuilt as the convex hull of its corners, so it stays valid: corners that
// meet merge, and a face that bends splits.
namespace trichord {

enum class HandleKind : std::uint8_t { Vertex, Edge, Face };

/// Known by where it is, so that one handle serves all the selected brushes that share it.
struct ShapeHandle {
    std::vector<Vec3> corners;

    [[nodiscard]] Vec3 position() const;
    /// The same corners, in any order.
    bool operator==(const ShapeHandle& other) const;
};

[[nodiscard]] std::vector<ShapeHandle> handlesOf(const Level& level, const Selection& selection, HandleKind kind);

/// The index of the handle whose position is nearest the ray, among those within `radiusAt(position)` of it.
[[nodiscard]] std::optional<std::size_t> handleUnder(std::span<const ShapeHandle> handles, const PointerRay& ray,
                                                     FunctionRef<double(const Vec3&)> radiusAt);
/// Those whose positions lie behind all the planes of a marquee.
[[nodiscard]] std::vector<ShapeHandle> handlesWithin(std::span<const ShapeHandle> handles,
                                                     std::span<const Plane> region);

/// Returns the handles where they now are, less any that merged away. Refuses to sink a corner into its brush.
[[nodiscard]] Result<std::vector<ShapeHandle>> moveHandles(Level& level, const Selection& selection,
                                                           std::span<const ShapeHandle> handles, const Vec3& offset);
[[nodiscard]] Result<> removeHandles(Level& level, const Selection& selection, std::span<const ShapeHandle> handles);
/// The point must lie outside the brush.
[[nodiscard]] Result<> addVertex(Level& level, BrushId id, const Vec3& point);

} // namespace trichord
