#pragma once

#include "core/check/finding.h"

// The built-in checks that read no file.
namespace trichord {

/// What the compiler said, with fixes where there are any, and the place where a leak leaves the level.
[[nodiscard]] Findings checkCompilerReport(const CheckInput& input);
/// Slivers, and faces that miss their brush.
[[nodiscard]] Findings checkBrushShapes(const CheckInput& input);
/// Numbers that are a rounding error away from whole ones. Deliberate fractions are left alone.
[[nodiscard]] Findings checkGridNoise(const CheckInput& input);

[[nodiscard]] Findings checkEntitiesInWalls(const CheckInput& input);
/// Keys that do not fit their class, or that name a missing row.
[[nodiscard]] Findings checkEntityKeys(const CheckInput& input);
[[nodiscard]] Findings checkTargets(const CheckInput& input);
/// Finds nothing unless a game's definitions are loaded.
[[nodiscard]] Findings checkClassNames(const CheckInput& input);
[[nodiscard]] Findings checkFlyability(const CheckInput& input);

/// Moves a point entity to the nearest place where it fits, if there is one close by.
[[nodiscard]] std::optional<Fix> fixOutOfWall(const CheckInput& input, EntityId id);

} // namespace trichord
