#pragma once

#include "core/authoring/pick_index.h"

namespace trichord {

class Workspace;

/// Where a ray meets the terrain, unless `nearest` is nearer, which is then returned. A hit on terrain has no object.
[[nodiscard]] std::optional<ObjectHit> nearerOfGround(const Workspace& workspace, const PointerRay& ray,
                                                      const std::optional<ObjectHit>& nearest);

} // namespace trichord
