#pragma once

#include "core/authoring/objects.h"

// Whether brushes add or subtract, and in what order. A plain Quake map stays plain until something subtracts.
namespace trichord {

enum class CsgOperation : std::uint8_t { Add, Subtract };

/// Adds the brushes last in order, as one `csg_brush` if they need an order. No container means the default layer.
[[nodiscard]] Result<Selection> addBrushes(Level& level, std::vector<Brush> brushes, CsgOperation operation,
                                           EntityId container = {});

/// Brushes that had an order keep it, and others that now subtract go last. Once nothing subtracts, the selected
/// brushes are plain again. Brush entities are refused.
[[nodiscard]] Result<> setOperation(Level& level, const Selection& selection, CsgOperation operation);

enum class Reorder : std::uint8_t { Earlier, Later, First, Last };

/// The plain world brushes count as one step in the order.
[[nodiscard]] Result<> reorderSelection(Level& level, const Selection& selection, Reorder move);
/// Puts the selection just before the entity: one of `Hierarchy::csgSequence`, or the worldspawn for the plain brushes.
[[nodiscard]] Result<> reorderBefore(Level& level, const Selection& selection, EntityId other);

[[nodiscard]] Entity csgEntity(CsgOperation operation, double order);
/// Whether brushes with this owner are part of the world, and so are carved.
[[nodiscard]] bool isWorldPart(const Entity& owner);
[[nodiscard]] bool hasSolidBackground(const Level& level);

} // namespace trichord
