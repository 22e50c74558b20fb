#pragma once

#include "core/document/selection.h"

#include <map>

namespace trichord {

[[nodiscard]] bool isLayer(const Entity& entity);
[[nodiscard]] bool isGroup(const Entity& entity);
[[nodiscard]] bool isSubtractive(const Entity& owner);

/// The group or layer that holds each entity, which is the worldspawn unless the entity names another. Layers and the
/// worldspawn are absent. There are no cycles, whatever the file says.
[[nodiscard]] std::map<EntityId, EntityId> containersOf(const Level& level);

/// Adds everything that the selected entities hold, except that the worldspawn stands only for itself.
[[nodiscard]] Selection withContents(const Level& level, Selection selection);

} // namespace trichord
