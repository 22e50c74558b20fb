#include "core/sim/flight/ship_state.h"

#include "core/sim/state_hasher.h"

namespace trichord {

void ShipState::addTo(StateHasher& hash) const {
    hash.add(turnRoll, tank, energy);
    for (const ControlName& control : kControlNames) {
        hash.add(controls.*control.member);
    }
}

} // namespace trichord
