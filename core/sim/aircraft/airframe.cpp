#include "core/sim/aircraft/airframe.h"

#include "core/base/math.h"
#include "core/sim/flight/motion.h"

namespace trichord {

Airframe::Airframe(World& inWorld, Actor& flown, double stretch)
    : world(inWorld), actor(flown), row(flown.aircraftRow()), state(flown.aircraft), seconds(stretch),
      foot(inWorld.rules().mesaScale),
      stick(glm::clamp(Vec3(flown.ship.controls.pitch, flown.ship.controls.heading, flown.ship.controls.bank), -1.0,
                       1.0)) {}

double Airframe::slowestSpeed() const {
    return state.model == FlightModel::Arcade ? row.flyingSpeed * kKnot : stallSpeedOf(row);
}

double Airframe::shareSettled(double lag) const {
    return lag > kNegligible ? 1 - math::exp(-seconds / lag) : 1;
}

void Airframe::turn(Vec3 rates) {
    if (state.liftedAt >= 0) {
        rates.x = std::max(rates.x, -kRotationRate);
    }
    actor.spin += (rates * (kAngleUnitsPerTurn / 360) - actor.spin) * shareSettled(row.controlLag);
    const Vec3 turns = actor.spin * (seconds / kAngleUnitsPerTurn);
    actor.orientation = actor.orientation.turned(turns.x, turns.y, turns.z).normalised();
}

} // namespace trichord
