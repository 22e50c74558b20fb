#include "core/entities/shared_keys.h"

#include "core/authoring/objects.h"
#include "core/base/text.h"
#include "core/document/level_edits.h"
#include "core/model/entity_classes.h"
#include "core/schema/describe.h"

#include <algorithm>

namespace trichord {
namespace {

constexpr std::int64_t kFlagsEnd = std::int64_t{1} << 32;

using EntityList = std::vector<const Entity*>;
using ClassList = std::vector<const EntityDefinition*>;

bool allFit(const EntityList& entities, const Field& field) {
    return std::ranges::all_of(entities, [&](const Entity* entity) { return entityValue(*entity, field).has_value(); });
}

/// FGD files mostly call colours and positions strings.
Field habitualField(const Field& field) {
    const std::string name = lowercase(field.name);
    if (name.find("color") != std::string::npos || name.find("colour") != std::string::npos) {
        Field colour = looseField<Vec3>(field.name, {.help = field.help, .hint = FieldHint::Color}, Vec3(1));
        colour.defaultValue = parseField(colour, formatValue(field.defaultValue)).value_or(colour.defaultValue);
        return colour;
    }
    return name == "origin" ? looseField<Vec3>(field.name, field) : field;
}

void gatherFlags(KeyDefinition& key, const ClassList& classes, const EntityList& entities) {
    std::map<std::int64_t, std::string> labels;
    for (const EntityDefinition* known : classes) {
        const KeyDefinition* own = known != nullptr ? known->find(key.field.name) : nullptr;
        for (const KeyOption& flag : own != nullptr ? own->options : std::vector<KeyOption>()) {
            if (std::string& label = labels[flagBits(flag.value)]; label.find(flag.label) == std::string::npos) {
                label += (label.empty() ? "" : " / ") + flag.label;
            }
        }
    }
    for (const Entity* entity : entities) {
        const std::int64_t sum = flagBits(std::string(entity->get(key.field.name)));
        for (std::int64_t bit = 1; bit <= sum; bit *= 2) {
            if ((sum & bit) != 0) {
                labels.try_emplace(bit);
            }
        }
    }
    labels.erase(0);
    key.options.clear();
    for (const auto& [bit, label] : labels) {
        key.options.push_back({std::to_string(bit), label.empty() ? "Flag " + std::to_string(bit) : label});
    }
}

KeyDefinition describeSharedKey(const std::string& name, const EntityDefinitions& definitions, const ClassList& classes,
                                const EntityList& entities) {
    const auto defining = std::ranges::find_if(
        classes, [&](const EntityDefinition* known) { return known != nullptr && known->find(name) != nullptr; });
    KeyDefinition key = defining != classes.end() ? *(*defining)->find(name) : KeyDefinition();
    if (defining == classes.end()) {
        key.field = looseField<std::string>(name, {.source = ""});
    }
    key.field.name = name;
    if (key.role == KeyRole::Plain) {
        key.role = name == "spawnflags" ? KeyRole::Flags : definitions.roleOf(*entities.front(), name);
    }
    if (key.role == KeyRole::Flags) {
        key.field = looseField<std::int64_t>(name, key.field);
        gatherFlags(key, classes, entities);
    } else if (key.role == KeyRole::Plain && key.field.type == FieldType::Text) {
        const Field habitual = habitualField(key.field);
        key.field = allFit(entities, habitual) ? habitual : key.field;
    }
    if (!allFit(entities, key.field)) {
        return {looseField<std::string>(name, {.help = key.field.help, .source = ""})};
    }
    return key;
}

std::vector<std::string> sharedKeyNames(const ClassList& classes, const EntityList& entities) {
    std::vector<std::string> names{"classname"};
    const auto add = [&](const std::string& name) {
        if (std::ranges::find(names, name) == names.end()) {
            names.push_back(name);
        }
    };
    if (std::ranges::find(classes, nullptr) == classes.end()) {
        for (const KeyDefinition& key : classes.front()->keys) {
            if (std::ranges::all_of(classes,
                                    [&](const auto* known) { return known->find(key.field.name) != nullptr; })) {
                add(key.field.name);
            }
        }
    }
    for (const Entity* entity : entities) {
        for (const Property& property : entity->properties) {
            add(property.key);
        }
    }
    return names;
}

} // namespace

std::vector<SharedKey> sharedKeys(const Level& level, const EntityDefinitions& definitions,
                                  std::span<const EntityId> ids) {
    EntityList entities;
    ClassList classes;
    for (const EntityId id : ids) {
        if (const Entity* entity = level.entities.find(id)) {
            entities.push_back(entity);
            if (const auto* known = definitions.find(entity->classname());
                std::ranges::find(classes, known) == classes.end()) {
                classes.push_back(known);
            }
        }
    }
    std::vector<SharedKey> keys;
    if (entities.empty()) {
        return keys;
    }
    for (const std::string& name : sharedKeyNames(classes, entities)) {
        SharedKey key{describeSharedKey(name, definitions, classes, entities)};
        // Two are enough to show that they differ, but each flag is shown by itself.
        const std::size_t most = key.definition.role == KeyRole::Flags ? SIZE_MAX : 2;
        for (const Entity* entity : entities) {
            key.present |= std::ranges::find(entity->properties, name, &Property::key) != entity->properties.end();
            if (key.values.size() < most) {
                Value value = entityValue(*entity, key.definition.field).value_or(Value());
                if (std::ranges::find(key.values, value) == key.values.end()) {
                    key.values.push_back(std::move(value));
                }
            }
        }
        keys.push_back(std::move(key));
    }
    return keys;
}

Result<> changeEntityKey(Level& level, EntityId id, const Field& field, FunctionRef<void(Value&)> change) {
    const Entity* before = level.entities.find(id);
    if (before == nullptr) {
        return fail(kObjectGone);
    }
    Entity after = *before;
    Value value = entityValue(after, field).value_or(Value());
    change(value);
    return setEntityValue(after, field, value).and_then([&] {
        return setProperty(level, id, field.name, after.get(field.name));
    });
}

std::int64_t flagBits(const Value& value) {
    const double number = parseNumber(formatValue(value)).value_or(0);
    return number > 0 && number < static_cast<double>(kFlagsEnd) ? static_cast<std::int64_t>(number) : 0;
}

const KeyOption* optionOf(const KeyDefinition& key, const Value& value) {
    const std::string text = formatValue(value);
    const std::optional<double> number = parseNumber(text);
    const auto found = std::ranges::find_if(key.options, [&](const KeyOption& option) {
        return option.value == text || (number && parseNumber(option.value) == number);
    });
    return found != key.options.end() ? &*found : nullptr;
}

} // namespace trichord
