#pragma once

#include "core/geometry/box.h"
#include "core/model/level.h"
#include "core/schema/schema.h"

namespace trichord {

/// A schema whose name is a classname and whose fields are entity keys.
struct EntityClass : Schema {
    /// Around the origin of a point entity; empty for a class that holds brushes.
    Box bounds;
    Vec3 color{0.7};
};

/// The classes that we define ourselves.
[[nodiscard]] const std::vector<EntityClass>& entityClasses();
/// Null for any other class.
[[nodiscard]] const EntityClass* findEntityClass(std::string_view classname);

/// The key's value, or the field's default when the key is absent.
[[nodiscard]] Result<Value> entityValue(const Entity& entity, const Field& field);
/// Conforms the value first, so text is parsed.
[[nodiscard]] Result<> setEntityValue(Entity& entity, const Field& field, const Value& value);

} // namespace trichord
