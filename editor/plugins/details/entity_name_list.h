#pragma once

#include "core/model/level.h"

namespace trichord {

class EntityDefinitions;

/// The names that a target key can take. Moving an entity does not make it read the level again.
class EntityNameList {
public:
    /// In ascending order.
    [[nodiscard]] const std::vector<std::string>& of(const Level& level, const EntityDefinitions& definitions);
    /// Call it when the definitions have changed.
    void forget() { *this = {}; }

private:
    PersistentMap<EntityId, Entity> m_entities;
    std::vector<std::string> m_names;
};

} // namespace trichord
