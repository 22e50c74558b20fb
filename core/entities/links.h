#pragma once

#include "core/entities/definitions.h"

namespace trichord {

struct EntityLink {
    EntityId from;
    /// No id if nothing has the name.
    EntityId to;
    std::string key;
    std::string name;

    bool operator==(const EntityLink&) const = default;
};

/// One link from each target key to each entity of that name, in the level's order.
[[nodiscard]] std::vector<EntityLink> entityLinks(const Level& level, const EntityDefinitions& definitions);

} // namespace trichord
