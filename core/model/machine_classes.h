#pragma once

#include "core/model/entity_classes.h"

namespace trichord {

/// Doors, buttons, lifts, triggers and the point entities that they use.
[[nodiscard]] std::vector<EntityClass> machineClasses();

} // namespace trichord
