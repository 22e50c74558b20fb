#include "editor/plugins/details/entity_name_list.h"

#include "core/entities/entity_edits.h"

namespace trichord {

const std::vector<std::string>& EntityNameList::of(const Level& level, const EntityDefinitions& definitions) {
    const auto namesOf = [&](const Entity* entity) {
        Level alone;
        if (entity != nullptr) {
            alone.add(*entity);
        }
        return entityNames(alone, definitions);
    };
    bool renamed = false;
    decltype(m_entities)::diff(m_entities, level.entities, [&](EntityId, const Entity* before, const Entity* after) {
        renamed = renamed || namesOf(before) != namesOf(after);
    });
    if (renamed) {
        m_names = entityNames(level, definitions);
    }
    m_entities = level.entities;
    return m_names;
}

} // namespace trichord
