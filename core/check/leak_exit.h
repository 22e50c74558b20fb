#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

[[nodiscard]] double trailLength(std::span<const Vec3> trail);
/// A distance beyond either end gives that end. The trail must have a point.
[[nodiscard]] Vec3 pointAlongTrail(std::span<const Vec3> trail, double distance);

/// How far along its trail a leak leaves the level: 0 if its entity stands outside, nothing if there is no leak.
/// A leaking level has no inside, so this is a judgement: the first place where the view of the void opens up.
[[nodiscard]] std::optional<double> leakExitDistance(const CompiledLevel& level);

} // namespace trichord
