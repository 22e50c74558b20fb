#pragma once

#include "core/entities/definitions.h"

#include <span>

// The keys of several entities, seen and changed as one.
namespace trichord {

struct SharedKey {
    /// For a key that no class defines, or a value that does not fit its class's field, the field is text.
    KeyDefinition definition;
    /// The different values, the first entity's first. An absent key has its default.
    std::vector<Value> values;
    /// Whether any of the entities has it.
    bool present = false;
};

/// `classname`, the keys that all of their classes define, and then any other that one of them has. Flags list every
/// bit that one of the classes names or one of the entities has set.
[[nodiscard]] std::vector<SharedKey> sharedKeys(const Level& level, const EntityDefinitions& definitions,
                                                std::span<const EntityId> ids);

/// Changes the key's value, or its default if it is absent, and refuses a result that does not fit the field.
[[nodiscard]] Result<> changeEntityKey(Level& level, EntityId id, const Field& field, FunctionRef<void(Value&)> change);

/// A flag's bit, or the sum that a key holds. 0 for anything else.
[[nodiscard]] std::int64_t flagBits(const Value& value);
/// The option with that value, however a number is spelled. Null if there is none.
[[nodiscard]] const KeyOption* optionOf(const KeyDefinition& key, const Value& value);

} // namespace trichord
