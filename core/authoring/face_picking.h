#pragma once

#include "core/authoring/pick_index.h"

// Finding the face that a shaping tool should work on.
namespace trichord {

/// The first face along the ray that is drawn, or that belongs to a `preferred` brush. Point entities are passed over.
[[nodiscard]] std::optional<ObjectHit> faceUnder(const PickIndex& index, const EditScope& scope, const PointerRay& ray,
                                                 const std::set<BrushId>& preferred = {});

/// For 2D views: a face that is seen edge on within `radius` of the ray. Those of `preferred` brushes come first, then
/// the nearest, then the largest. The hit's point is as deep as the face's middle.
[[nodiscard]] std::optional<ObjectHit> faceEdgeOn(const PickIndex& index, const EditScope& scope, const PointerRay& ray,
                                                  double radius, const std::set<BrushId>& preferred = {});

/// Reaches round the back of those brushes: the unseen face behind the edge of their outline that the ray passes
/// nearest, within `radiusAt` of it. The hit's point is on that edge.
[[nodiscard]] std::optional<ObjectHit> faceBehindOutline(const PickIndex& index, const std::set<BrushId>& brushes,
                                                         const PointerRay& ray,
                                                         FunctionRef<double(const Vec3&)> radiusAt);

} // namespace trichord
