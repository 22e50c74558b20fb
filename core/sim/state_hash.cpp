#include "core/sim/state_hasher.h"
#include "core/sim/world.h"

namespace trichord {
namespace {

void addActor(StateHasher& hash, const Actor& actor) {
    hash.add(actor.id, static_cast<int>(actor.kind), actor.team, actor.born, actor.random.state, actor.position,
             actor.orientation.forward, actor.orientation.up, actor.velocity, actor.spin, actor.radius,
             actor.damageTaken);
    for (const char letter : actor.row->name) {
        hash.add(static_cast<unsigned char>(letter));
    }
    if (actor.kind != ActorKind::Shot) {
        actor.arms.addTo(hash);
        actor.vitals.addTo(hash);
    }
    if (actor.kind == ActorKind::Ship) {
        actor.ship.addTo(hash);
    } else if (actor.kind == ActorKind::Shot) {
        actor.shot.addTo(hash);
    }
    if (actor.isAircraft()) {
        actor.aircraft.addTo(hash);
        for (const ControlName& control : std::span(kControlNames).subspan(kShipControlCount)) {
            hash.add(actor.ship.controls.*control.member);
        }
    }
    if (actor.mind.started || actor.mind.awareness > 0 || actor.mind.bot) {
        actor.mind.addTo(hash);
    }
}

} // namespace

std::uint64_t World::stateHash() const {
    StateHasher hash;
    hash.add(time(), m_spawned, m_setup.seed);
    for (const std::vector<ActorId>* ids : {&m_bodies, &m_shots}) {
        for (const ActorId id : *ids) {
            addActor(hash, *find(id));
        }
    }
    m_machinery.addTo(hash);
    m_battlefield.addTo(hash);
    return hash.value();
}

} // namespace trichord
