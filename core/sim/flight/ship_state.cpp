#include "core/sim/flight/ship_state.h"

#include "core/sim/state_hasher.h"

#include <span>

namespace trichord {

void ShipState::addTo(StateHasher& hash) const {
    hash.add(turnRoll, tank, energy, afterburnerItem, afterburnerLocked, punchSpent, stuck, bounces, wiggleScale,
             idleFor, unfiredFor, nextWallDamage);
    hash.add(ticked.tick, ticked.own, ticked.push, ticked.pending, ticked.ends, ticked.position, ticked.velocity,
             ticked.home);
    for (const ControlName& control : std::span(kControlNames).first(kShipControlCount)) {
        hash.add(controls.*control.member);
    }
}

} // namespace trichord
