#pragma once

#include "core/schema/schema.h"

// The entity keys that lighting reads, for the classes that take them.
namespace trichord {

[[nodiscard]] std::vector<Field> lightFields();
[[nodiscard]] std::vector<Field> worldLightingFields();
/// For any entity that holds brushes.
[[nodiscard]] std::vector<Field> brushLightingFields();

} // namespace trichord
