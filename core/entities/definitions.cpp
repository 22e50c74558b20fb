#include "core/entities/definitions.h"

#include "core/base/text.h"
#include "core/model/entity_classes.h"

#include <algorithm>
#include <utility>

namespace trichord {
namespace {

KeyRole habitualRole(std::string_view key) {
    const std::string stem = lowercase(key.substr(0, key.find_last_not_of("0123456789") + 1));
    if (stem == "targetname") {
        return KeyRole::Name;
    }
    return stem == "target" || stem == "killtarget" ? KeyRole::Target : KeyRole::Plain;
}

double bitValue(const KeyOption& flag) {
    return parseNumber(flag.value).value_or(0);
}

/// One of our numbers may name its values or its flags in `choices`, each as "1: Starts open".
KeyDefinition ownKey(const Field& field) {
    KeyDefinition key{field, habitualRole(field.name)};
    if (field.type == FieldType::Integer && !field.choices.empty()) {
        key.role = field.name == "spawnflags" ? KeyRole::Flags : KeyRole::Choice;
        for (const std::string& choice : std::exchange(key.field.choices, {})) {
            const std::size_t colon = choice.find(':');
            key.options.push_back({choice.substr(0, colon), std::string(trimmed(choice.substr(colon + 1)))});
        }
    }
    return key;
}

} // namespace

const KeyDefinition* EntityDefinition::find(std::string_view key) const {
    const auto found =
        std::ranges::find_if(keys, [&](const KeyDefinition& each) { return equalsIgnoringCase(each.field.name, key); });
    return found != keys.end() ? &*found : nullptr;
}

void EntityDefinition::define(KeyDefinition key) {
    const KeyDefinition* earlier = find(key.field.name);
    if (earlier == nullptr) {
        keys.push_back(std::move(key));
        return;
    }
    if (key.role == KeyRole::Flags && earlier->role == KeyRole::Flags) {
        for (const KeyOption& flag : earlier->options) {
            if (std::ranges::find(key.options, bitValue(flag), bitValue) == key.options.end()) {
                key.options.push_back(flag);
            }
        }
        std::ranges::stable_sort(key.options, {}, bitValue);
    }
    keys[earlier - keys.data()] = std::move(key);
}

EntityDefinitions::EntityDefinitions() {
    for (const EntityClass& own : entityClasses()) {
        EntityDefinition& definition = m_classes[lowercase(own.name)] = {own.name, own.help, own.bounds, own.color};
        for (const Field& field : own.fields) {
            definition.keys.push_back(ownKey(field));
        }
    }
}

void EntityDefinitions::add(EntityDefinition definition) {
    EntityDefinition& slot = m_classes[lowercase(definition.name)];
    const EntityClass* own = findEntityClass(definition.name);
    for (KeyDefinition& key : slot.keys) {
        const KeyDefinition* newer = definition.find(key.field.name);
        // An FGD's `speed(integer)` would refuse the fractions that we read, but its named values are worth having.
        const bool oursWins = own != nullptr && own->find(key.field.name) != nullptr;
        if (newer == nullptr || (oursWins && newer->options.empty())) {
            definition.define(std::move(key));
        }
    }
    slot = std::move(definition);
}

const EntityDefinition* EntityDefinitions::find(std::string_view classname) const {
    const auto found = m_classes.find(lowercase(classname));
    return found != m_classes.end() ? &found->second : nullptr;
}

KeyRole EntityDefinitions::roleOf(const Entity& entity, std::string_view key) const {
    const EntityDefinition* definition = find(entity.classname());
    const KeyDefinition* known = definition != nullptr ? definition->find(key) : nullptr;
    return known != nullptr && known->role != KeyRole::Plain ? known->role : habitualRole(key);
}

Entity newEntity(const EntityDefinition& definition) {
    Entity entity{{{"classname", definition.name}}};
    for (const KeyDefinition& key : definition.keys) {
        double flags = 0;
        for (const KeyOption& option : key.options) {
            flags += option.on ? bitValue(option) : 0;
        }
        if (flags != 0) {
            entity.set(key.field.name, formatNumber(flags));
        }
    }
    return entity;
}

} // namespace trichord
