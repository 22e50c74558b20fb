#include "core/sim/aircraft/aircraft_state.h"

#include "core/sim/state_hasher.h"

namespace trichord {

void AircraftState::addTo(StateHasher& hash) const {
    hash.add(static_cast<int>(model), gearDown, onGround, stalled, engine, groundNormal, liftedAt);
}

} // namespace trichord
