#pragma once

#include "core/authoring/brush_shape.h"
#include "core/authoring/objects.h"

// Cutting and combining brushes. New brushes share the owner of the one that they came from, and so its operation and
// order. Textures stay where they are in the world.
namespace trichord {

/// Moves each face along its normal; a negative distance moves it in.
[[nodiscard]] Result<> pushFaces(Level& level, const std::set<FaceRef>& faces, double distance);
/// Grows a new brush out of each face, or for a negative distance splits that much off the brush.
[[nodiscard]] Result<Selection> extrudeFaces(Level& level, const std::set<FaceRef>& faces, double distance);
/// The face, and the selected brushes' faces that lie in its plane and look the same way.
[[nodiscard]] std::set<FaceRef> coplanarFaces(const Level& level, const Selection& selection, const FaceRef& face);

enum class ClipKeep : std::uint8_t { Front, Back, Both };

/// The front is the side from which three points run clockwise. With two, the plane also holds `view`, and for one who
/// looks along `view` the front is to the left of the line from the first to the second.
[[nodiscard]] Result<PlanePoints> clipPlane(std::span<const Vec3> points, const Vec3& view);
/// A brush that lies wholly on a side that is not kept is deleted.
[[nodiscard]] Result<Selection> clipSelection(Level& level, const Selection& selection, const PlanePoints& plane,
                                              ClipKeep keep);
/// What lies behind the plane, if that is a valid brush.
[[nodiscard]] std::optional<Brush> partBehind(const Brush& brush, const PlanePoints& plane);

/// Replaces each brush with walls that do not overlap.
[[nodiscard]] Result<Selection> hollowSelection(Level& level, const Selection& selection, double thickness);
/// Replaces the selected brushes with their convex hull. Selected faces get a new brush that spans them.
[[nodiscard]] Result<Selection> mergeConvex(Level& level, const Selection& selection);
/// Replaces the brushes with what they all share.
[[nodiscard]] Result<Selection> intersectSelection(Level& level, const Selection& selection);
/// Cuts the selected brushes out of `targets` for good, and deletes them. Returns the pieces.
[[nodiscard]] Result<Selection> subtractSelection(Level& level, const Selection& selection,
                                                  const std::set<BrushId>& targets);

} // namespace trichord
