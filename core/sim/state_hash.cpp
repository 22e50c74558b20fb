#include "core/sim/world.h"

#include <bit>

namespace trichord {
namespace {

class Hasher {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return m_state; }

private:
    template <std::integral Integer>
    void addOne(Integer value) {
        m_state = Random{m_state ^ static_cast<std::uint64_t>(value)}.next();
    }
    // Adding zero makes -0 and 0 alike.
    void addOne(double value) { addOne(std::bit_cast<std::uint64_t>(value + 0.0)); }
    void addOne(const Vec3& value) { add(value.x, value.y, value.z); }
    void addOne(ActorId id) { add(id.slot, id.generation); }
    template <typename T>
    void addOne(const std::optional<T>& value) {
        add(value.has_value(), value.value_or(T{}));
    }

    std::uint64_t m_state = 0;
};

void addActor(Hasher& hash, const Actor& actor) {
    hash.add(actor.id, static_cast<int>(actor.kind), actor.team, actor.born, actor.random.state, actor.position,
             actor.orientation.forward, actor.orientation.up, actor.velocity, actor.spin, actor.radius,
             actor.damageTaken);
    for (const char letter : actor.row->name) {
        hash.add(static_cast<unsigned char>(letter));
    }
    if (actor.kind == ActorKind::Ship) {
        const ShipState& ship = actor.ship;
        hash.add(ship.tappedMode, ship.lastShot, ship.turnRoll, ship.tank, ship.energy);
        for (const ControlName& control : kControlNames) {
            hash.add(ship.controls.*control.member);
        }
    } else if (actor.kind == ActorKind::Shot) {
        hash.add(actor.shot.shooter, actor.shot.burntOut, actor.shot.guidance.target);
        for (const std::int64_t word : actor.shot.guidance.words) {
            hash.add(word);
        }
    }
}

} // namespace

std::uint64_t World::stateHash() const {
    Hasher hash;
    hash.add(time(), m_spawned, m_setup.seed);
    for (const std::vector<ActorId>* ids : {&m_bodies, &m_shots}) {
        for (const ActorId id : *ids) {
            addActor(hash, *find(id));
        }
    }
    return hash.value();
}

} // namespace trichord
