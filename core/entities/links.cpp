#include "core/entities/links.h"

namespace trichord {

std::vector<EntityLink> entityLinks(const Level& level, const EntityDefinitions& definitions) {
    std::multimap<std::string_view, EntityId> named;
    std::vector<EntityLink> wanted;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        for (const auto& [key, value] : entity.properties) {
            const KeyRole role = value.empty() ? KeyRole::Plain : definitions.roleOf(entity, key);
            if (role == KeyRole::Name) {
                named.emplace(value, id);
            } else if (role == KeyRole::Target) {
                wanted.push_back({id, {}, key, value});
            }
        }
    });
    std::vector<EntityLink> links;
    for (const EntityLink& link : wanted) {
        const auto [first, last] = named.equal_range(link.name);
        if (first == last) {
            links.push_back(link);
        }
        for (auto each = first; each != last; ++each) {
            links.emplace_back(link).to = each->second;
        }
    }
    return links;
}

} // namespace trichord
