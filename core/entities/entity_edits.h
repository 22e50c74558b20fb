#pragma once

#include "core/authoring/objects.h"
#include "core/entities/definitions.h"

// Making and linking entities by their definitions. Like the authoring operations, each changes a draft.
namespace trichord {

/// In level space: its class's box, or a prop's own, about its origin.
[[nodiscard]] Box entityBounds(const Entity& entity, const EntityDefinitions& definitions);

/// Where a box about an origin rests against a surface, near `point` and on the grid along the surface.
[[nodiscard]] Vec3 restingOrigin(const Box& bounds, const Vec3& point, const Vec3& normal, double grid);
/// No container means the default layer.
[[nodiscard]] Result<EntityId> placeEntity(Level& level, Entity entity, const Vec3& origin, EntityId container = {});
/// The selected brushes become an entity of the class, with its usual flags. A trigger's take the trigger texture.
[[nodiscard]] Result<EntityId> makeEntityOfClass(Level& level, const Selection& selection,
                                                 const EntityDefinition& definition);

/// The selected entities and the owners of the selected brushes. The worldspawn, and a layer or group that only
/// holds a selected brush, count only when there is nothing else.
[[nodiscard]] std::vector<EntityId> entitiesOf(const Level& level, const Selection& selection);

/// Makes each source target `to`, which gets a free name if it has none. A source keeps the targets that it has: it
/// uses a spare key such as `target2`, or else lends its target's name to a nameless `to`. Failing both, it is
/// redirected.
[[nodiscard]] Result<> linkEntities(Level& level, const EntityDefinitions& definitions,
                                    std::span<const EntityId> sources, EntityId to);
/// Of entities that were selected all at once, the one that the others are most likely meant to set off.
[[nodiscard]] EntityId likeliestTarget(const Level& level, std::span<const EntityId> entities);
/// What target keys can name, sorted.
[[nodiscard]] std::vector<std::string> entityNames(const Level& level, const EntityDefinitions& definitions);

} // namespace trichord
