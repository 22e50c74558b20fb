#pragma once

#include "core/authoring/objects.h"

// Layers, groups and brush entities, in TrenchBroom's keys.
namespace trichord {

/// The worldspawn, which is the default layer, and then the others in their order.
[[nodiscard]] std::vector<EntityId> layersOf(const Level& level);
[[nodiscard]] Result<EntityId> addLayer(Level& level, std::string_view name);
/// What it holds moves to the default layer.
[[nodiscard]] Result<> removeLayer(Level& level, EntityId layer);
/// Moves it that many places down the list, or up if negative.
[[nodiscard]] Result<> shiftLayer(Level& level, EntityId layer, int places);
/// `key` is `kLayerHidden`, `kLayerLocked` or `kLayerOmitted`.
[[nodiscard]] Result<> setLayerFlag(Level& level, EntityId layer, std::string_view key, bool on);

/// A layer or a group.
[[nodiscard]] Result<> renameContainer(Level& level, EntityId container, std::string_view name);
/// Into a layer or a group. A brush takes its brush entity along.
[[nodiscard]] Result<> moveToContainer(Level& level, const Selection& selection, EntityId container);

/// The group goes in the innermost container that holds all of the selection.
[[nodiscard]] Result<EntityId> groupSelection(Level& level, const Selection& selection, std::string_view name);
/// Dissolves the outermost selected groups, and returns what they held.
[[nodiscard]] Result<Selection> ungroupSelection(Level& level, const Selection& selection);

/// Detail keeps the brushes' place in CSG order. Subtractive brushes are refused.
[[nodiscard]] Result<EntityId> makeBrushEntity(Level& level, const Selection& selection, std::string_view classname);
[[nodiscard]] Result<EntityId> makeDetail(Level& level, const Selection& selection);
/// Adds the brushes to an existing brush entity.
[[nodiscard]] Result<> moveToEntity(Level& level, const Selection& selection, EntityId entity);
/// Makes detail and brush entities' brushes structural again, without letting older subtractions carve them.
[[nodiscard]] Result<> moveToWorld(Level& level, const Selection& selection);

} // namespace trichord
