#include "core/sim/aircraft/aircraft_models.h"

#include "core/base/text.h"
#include "core/model/aircraft_row.h"
#include "core/sim/built_in_models.h"

namespace trichord {

std::optional<ModelInstance> gearModelOf(const Rules& rules, const Actor& aircraft, const Pose& pose) {
    const AircraftRow& row = aircraft.aircraftRow();
    if (!aircraft.aircraft.gearDown || !(trimmed(row.model.file).empty() || isBuiltInName(row.model.file))) {
        return std::nullopt;
    }
    // The shape's wheels are half its radius down.
    return ModelInstance{.fallback = "builtin:undercarriage",
                         .pose = pose,
                         .radius = 2 * row.gearHeight * rules.mesaScale,
                         .color = Vec3(0.2)};
}

} // namespace trichord
