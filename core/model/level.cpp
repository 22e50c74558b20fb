#include "core/model/level.h"

#include "core/base/text.h"

#include <algorithm>

namespace trichord {

std::string_view Entity::get(std::string_view key) const {
    const auto found = std::ranges::find(properties.rbegin(), properties.rend(), key, &Property::key);
    return found == properties.rend() ? std::string_view() : found->value;
}

std::optional<double> Entity::number(std::string_view key) const {
    return parseNumber(trimmed(get(key)));
}

std::optional<Vec3> Entity::vector(std::string_view key) const {
    std::string_view rest = get(key);
    Vec3 result{0};
    for (int axis = 0; axis < 3; ++axis) {
        rest = trimmed(rest);
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        const std::optional<double> value = parseNumber(word);
        if (!value) {
            return std::nullopt;
        }
        result[axis] = *value;
        rest.remove_prefix(word.size());
    }
    return result;
}

void Entity::set(std::string_view key, std::string_view value) {
    const auto found = std::ranges::find(properties.rbegin(), properties.rend(), key, &Property::key);
    if (found == properties.rend()) {
        properties.push_back({std::string(key), std::string(value)});
    } else {
        found->value = value;
    }
}

void Entity::erase(std::string_view key) {
    std::erase_if(properties, [key](const Property& property) { return property.key == key; });
}

EntityId Level::add(Entity entity) {
    const EntityId id{++lastId};
    entities.set(id, std::move(entity));
    return id;
}

BrushId Level::add(Brush brush) {
    const BrushId id{++lastId};
    brushes.set(id, std::move(brush));
    return id;
}

EntityId Level::worldspawn() const {
    // It nearly always comes first, and edits ask often.
    if (const Entity* first = entities.find({1}); first != nullptr && first->classname() == "worldspawn") {
        return {1};
    }
    EntityId found;
    entities.forEach([&](EntityId id, const Entity& entity) {
        if (!found && equalsIgnoringCase(entity.classname(), "worldspawn")) {
            found = id;
        }
    });
    return found;
}

std::string formatVector(const Vec3& vector) {
    return formatNumber(vector.x) + " " + formatNumber(vector.y) + " " + formatNumber(vector.z);
}

} // namespace trichord
