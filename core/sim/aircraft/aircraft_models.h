#pragma once

#include "core/sim/model_instance.h"
#include "core/sim/world.h"

namespace trichord {

inline constexpr std::string_view kUsualAircraftModel = "builtin:jet";

/// The wheels of a built-in hull, while they are down. A model file is taken to have its own.
[[nodiscard]] std::optional<ModelInstance> gearModelOf(const Rules& rules, const Actor& aircraft, const Pose& pose);

} // namespace trichord
