#include "core/sim/weapons/weapon_state.h"

#include "core/sim/state_hasher.h"

namespace trichord {

void Armament::addTo(StateHasher& hash) const {
    hash.add(tappedMode, lastShot);
}

void ShotState::addTo(StateHasher& hash) const {
    hash.add(shooter, burntOut, guidance.target);
    for (const std::int64_t word : guidance.words) {
        hash.add(word);
    }
}

} // namespace trichord
