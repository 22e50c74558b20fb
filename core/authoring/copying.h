#pragma once

#include "core/authoring/objects.h"

// Copies within a level and between levels. importers/map/map_clipboard.h turns them into text and prefab files.
namespace trichord {

/// Each copy is in its original's container, with its operation and order. Targets that lie wholly within the
/// selection are renamed, so that a copied button opens the copied door.
[[nodiscard]] Result<Selection> duplicateSelection(Level& level, const Selection& selection);
/// Duplicates groups as twins that follow one another's edits.
[[nodiscard]] Result<Selection> duplicateLinked(Level& level, const Selection& selection);

/// The selection as a level of its own, with no layers.
[[nodiscard]] Result<Level> extractSelection(const Level& level, const Selection& selection);

/// Adds all of `source`, last in CSG order. Its layers dissolve into the container; its groups get ids and links of
/// their own, and targetnames that are taken are changed along with what refers to them. Brushes that are not valid
/// are left out, each with a warning.
[[nodiscard]] Result<Selection> insertLevel(Level& level, const Level& source, EntityId container,
                                            Diagnostics& diagnostics);

/// Moves the selection, in whole grid steps, to stand against a surface at `point`. With no normal it is centred there.
[[nodiscard]] Result<> placeSelection(Level& level, const Selection& selection, const Vec3& point, const Vec3& normal,
                                      double grid);
/// How far that would move something with those bounds.
[[nodiscard]] Vec3 offsetToPlace(const Box& bounds, const Vec3& point, const Vec3& normal, double grid);

} // namespace trichord
