#include "core/model/hierarchy.h"

#include "core/base/text.h"

#include <algorithm>

namespace trichord {
namespace {

bool isWorldspawnClass(const Entity& entity) {
    return equalsIgnoringCase(entity.classname(), "worldspawn");
}

template <typename Item>
void setPresence(std::set<Item>& items, const Item& item, bool present) {
    if (present) {
        items.insert(item);
    } else {
        items.erase(item);
    }
}

int valveCountOf(const Brush* brush) {
    return brush != nullptr && !brush->faces.empty() && brush->faces.front().projection.axes ? 1 : 0;
}

} // namespace

bool isLayer(const Entity& entity) {
    return entity.get("_tb_type") == "_tb_layer";
}

bool isGroup(const Entity& entity) {
    return entity.get("_tb_type") == "_tb_group";
}

bool isContainer(const Entity& entity) {
    return isLayer(entity) || isGroup(entity) || isWorldspawnClass(entity);
}

bool isCsgEntity(const Entity& owner) {
    return equalsIgnoringCase(owner.classname(), "csg_brush");
}

bool isDetail(const Entity& owner) {
    constexpr std::string_view kPrefix = "func_detail";
    return equalsIgnoringCase(owner.classname().substr(0, kPrefix.size()), kPrefix);
}

bool isSubtractive(const Entity& owner) {
    return isCsgEntity(owner) && equalsIgnoringCase(trimmed(owner.get("operation")), "subtract");
}

std::optional<double> csgOrderOf(const Entity& owner) {
    if (isCsgEntity(owner)) {
        return owner.number("order").value_or(0);
    }
    return isDetail(owner) ? owner.number("order") : std::nullopt;
}

void Hierarchy::update(const Level& level) {
    if (!m_entities.sharesAllWith(level.entities)) {
        decltype(m_entities)::diff(m_entities, level.entities, [&](EntityId id, const Entity* old, const Entity* now) {
            if (old != nullptr) {
                file(id, *old, false);
            }
            if (now != nullptr) {
                file(id, *now, true);
            }
        });
        m_entities = level.entities;
    }
    if (m_brushes.sharesAllWith(level.brushes)) {
        return;
    }
    decltype(m_brushes)::diff(m_brushes, level.brushes, [&](BrushId id, const Brush* old, const Brush* now) {
        m_valveBrushes += valveCountOf(now) - valveCountOf(old);
        if (old != nullptr && now != nullptr && old->owner == now->owner) {
            return;
        }
        if (old != nullptr) {
            std::vector<BrushId>& owned = m_owned[old->owner];
            owned.erase(std::ranges::lower_bound(owned, id));
        }
        if (now != nullptr) {
            std::vector<BrushId>& owned = m_owned[now->owner];
            owned.insert(std::ranges::lower_bound(owned, id), id);
        }
    });
    m_brushes = level.brushes;
}

void Hierarchy::file(EntityId id, const Entity& entity, bool present) {
    const auto under = [&](ByKey& index, std::string_view key) {
        if (const std::string_view value = entity.get(key); !value.empty()) {
            const auto at = index.try_emplace(std::string(value)).first;
            setPresence(at->second, id, present);
            if (at->second.empty()) {
                index.erase(at);
            }
        }
    };
    under(m_members, "_tb_group");
    under(m_members, "_tb_layer");
    if (isGroup(entity)) {
        under(m_groups, "_tb_id");
        under(m_links, kGroupLink);
    } else if (isLayer(entity)) {
        under(m_layers, "_tb_id");
    }
    setPresence(m_worlds, id, present && isWorldspawnClass(entity));
    setPresence(m_subtractive, id, present && isSubtractive(entity));
    if (const std::optional<double> order = csgOrderOf(entity)) {
        setPresence(m_ordered, {*order, id}, present);
    }
}

std::vector<BrushId> Hierarchy::brushesOf(EntityId owner) const {
    const auto found = m_owned.find(owner);
    return found != m_owned.end() ? found->second : std::vector<BrushId>();
}

std::size_t Hierarchy::brushCount(EntityId owner) const {
    const auto found = m_owned.find(owner);
    return found != m_owned.end() ? found->second.size() : 0;
}

EntityId Hierarchy::namedContainer(EntityId id) const {
    const Entity* entity = m_entities.find(id);
    if (entity == nullptr || id == world() || isLayer(*entity)) {
        return {};
    }
    if (const auto group = m_groups.find(entity->get("_tb_group")); group != m_groups.end()) {
        return *group->second.rbegin();
    }
    const auto layer = m_layers.find(entity->get("_tb_layer"));
    return layer != m_layers.end() ? *layer->second.rbegin() : world();
}

EntityId Hierarchy::containerOf(EntityId id) const {
    const EntityId named = namedContainer(id);
    // A cycle is broken at its last group in the file. The count ends a cycle that lies further up.
    EntityId above = named;
    for (std::size_t steps = 0; above && above < id && steps <= m_groups.size(); ++steps) {
        above = namedContainer(above);
    }
    return above == id ? world() : named;
}

std::vector<EntityId> Hierarchy::chainOf(EntityId id) const {
    std::vector<EntityId> chain;
    for (; id && m_entities.find(id) != nullptr; id = containerOf(id)) {
        chain.push_back(id);
    }
    return chain;
}

std::vector<EntityId> Hierarchy::membersOf(EntityId container) const {
    std::vector<EntityId> members;
    const Entity* entity = m_entities.find(container);
    if (entity == nullptr) {
        return members;
    }
    const auto consider = [&](EntityId id) {
        if (containerOf(id) == container) {
            members.push_back(id);
        }
    };
    if (container == world()) {
        m_entities.forEach([&](EntityId id, const Entity&) { consider(id); });
    } else if (const auto found = m_members.find(entity->get("_tb_id")); found != m_members.end()) {
        std::ranges::for_each(found->second, consider);
    }
    return members;
}

bool Hierarchy::inherits(EntityId id, std::string_view key) const {
    return std::ranges::any_of(chainOf(id), [&](EntityId at) { return m_entities.find(at)->get(key) == "1"; });
}

std::vector<EntityId> Hierarchy::twinsOf(EntityId group) const {
    const Entity* entity = m_entities.find(group);
    const auto found = entity != nullptr && isGroup(*entity) ? m_links.find(entity->get(kGroupLink)) : m_links.end();
    if (found == m_links.end()) {
        return {};
    }
    std::vector<EntityId> twins(found->second.begin(), found->second.end());
    std::erase(twins, group);
    return twins;
}

std::vector<EntityId> Hierarchy::csgSequence() const {
    std::vector<EntityId> sequence;
    sequence.reserve(m_ordered.size());
    for (const auto& [order, id] : m_ordered) {
        sequence.push_back(id);
    }
    return sequence;
}

double Hierarchy::lastCsgOrder() const {
    return m_ordered.empty() ? 0 : std::max(0.0, m_ordered.rbegin()->first);
}

std::string Hierarchy::freeContainerId() const {
    for (std::size_t number = m_groups.size() + m_layers.size() + 1;; ++number) {
        if (std::string id = std::to_string(number);
            !m_groups.contains(id) && !m_layers.contains(id) && !m_members.contains(id)) {
            return id;
        }
    }
}

bool Hierarchy::usesValveFaces() const {
    if (!m_brushes.empty() || !world()) {
        return m_valveBrushes > 0;
    }
    const Entity& entity = *m_entities.find(world());
    return entity.get("mapversion") == "220" || entity.source.text.find("// Format: Valve") != std::string_view::npos;
}

const Hierarchy& hierarchyOf(const Level& level) {
    thread_local Hierarchy hierarchy;
    hierarchy.update(level);
    return hierarchy;
}

std::map<EntityId, EntityId> containersOf(const Level& level) {
    const Hierarchy& hierarchy = hierarchyOf(level);
    std::map<EntityId, EntityId> containers;
    level.entities.forEach([&](EntityId id, const Entity& entity) {
        if (id != hierarchy.world() && !isLayer(entity)) {
            containers[id] = hierarchy.containerOf(id);
        }
    });
    return containers;
}

} // namespace trichord
