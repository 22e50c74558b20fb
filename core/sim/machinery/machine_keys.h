#pragma once

#include "core/sim/machinery/plan.h"

namespace trichord {

/// What one entity's own keys say, with Quake's defaults; nothing that depends on other entities. `bounds` are those
/// of its brushes, and empty for a point entity.
[[nodiscard]] Machine readMachine(const Entity& entity, const Box& bounds);

/// From `angle` (with -1 for up and -2 for down) or `angles`.
[[nodiscard]] Vec3 moveDirectionOf(const Entity& entity);

} // namespace trichord
