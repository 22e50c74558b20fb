#include "core/sim/weapons/weapon_state.h"

#include "core/sim/state_hasher.h"
#include "core/sim/weapons/battlefield.h"

namespace trichord {
namespace {

void hashLetters(StateHasher& hash, const std::string& name) {
    for (const char letter : name) {
        hash.add(static_cast<unsigned char>(letter));
    }
}

void hashLog(StateHasher& hash, const StepLog& log) {
    for (const ShotFired& fired : log.shots) {
        hash.add(fired.shooter, fired.shot, fired.position, fired.direction, fired.speed);
    }
    for (const AlarmRaised& alarm : log.alarms) {
        hash.add(alarm.owner, alarm.position, alarm.radius);
    }
    for (const DamageDealt& dealt : log.damage) {
        hash.add(dealt.attacker, dealt.victim, dealt.amount);
    }
}

} // namespace

void Armament::addTo(StateHasher& hash) const {
    hash.add(selected, tappedMode, tappedAbility, tappedChaff, lastShot, recoilEnds, switchEnds, guided);
    for (const HeldLauncher& held : launchers) {
        hashLetters(hash, held.name);
        hash.add(held.lastShot);
    }
    for (const auto& [name, change] : ammoChanges) {
        hashLetters(hash, name);
        hash.add(change);
    }
    if (trigger) {
        hash.add(trigger->mode, trigger->since);
    }
}

void Vitals::addTo(StateHasher& hash) const {
    hash.add(armourChange, cloakedUntil, burntUntil, burnsUntil, burnRate, burner, lastAttacker, lastHurt);
}

void ShotState::addTo(StateHasher& hash) const {
    hash.add(shooter, flownUntil, static_cast<int>(fate), burntOut, resting, byPlayer, family, speedFactor, charge, aim,
             surface, guidance.target);
    hash.add(spam.lastPoll, spam.reloading, spam.target, spam.armedAt, spam.waiting, spam.shots);
    for (const std::int64_t word : guidance.words) {
        hash.add(word);
    }
}

void Battlefield::addTo(StateHasher& hash) const {
    hash.add(volleys);
    hashLog(hash, lastStep);
    hashLog(hash, thisStep);
    for (const auto& [family, count] : spawnCounts) {
        hash.add(family, count);
    }
    for (const Pickup& pickup : pickups) {
        hash.add(pickup.position, pickup.backAt);
    }
}

} // namespace trichord
