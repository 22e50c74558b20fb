#pragma once

#include "core/authoring/objects.h"
#include "core/geometry/affine.h"

namespace trichord {

struct TransformReport {
    /// Standard faces whose texture would have had to shear to stay locked. After `convertToValve` there are none.
    std::size_t slippedFaces = 0;
};

/// Moves, rotates, scales or mirrors brushes, point entities and whole groups.
[[nodiscard]] Result<TransformReport> transformSelection(Level& level, const Selection& selection, const Affine& change,
                                                         bool textureLock = true);

/// Puts brushes' corners and entities' origins on the grid.
[[nodiscard]] Result<> snapSelectionToGrid(Level& level, const Selection& selection, double grid);

/// Fails only if a brush that had a shape would lose it.
[[nodiscard]] Result<Brush> transformedBrush(Brush brush, const Affine& change, bool textureLock,
                                             TransformReport& report);
/// Changes `origin`, `angle`, `angles`, `mangle` and a linked group's transformation.
void transformEntity(Entity& entity, const Affine& change, bool isPoint);

/// The identity if the group has none, or a damaged one.
[[nodiscard]] Affine groupTransformation(const Entity& group);

} // namespace trichord
