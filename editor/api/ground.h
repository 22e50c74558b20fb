#pragma once

#include "core/authoring/pick_index.h"

namespace trichord {

class Workspace;

/// Where a ray meets the terrain, unless `nearest` is nearer, which is then returned. A hit on terrain has no object.
[[nodiscard]] std::optional<ObjectHit> nearerOfGround(const Workspace& workspace, const PointerRay& ray,
                                                      const std::optional<ObjectHit>& nearest);

/// The terrain's surface above a point that is under it, which the top pane has no way to show.
[[nodiscard]] std::optional<ObjectHit> groundAbove(const Workspace& workspace, const Vec3& point);

} // namespace trichord
