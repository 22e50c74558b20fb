#include "core/sim/world.h"

#include "core/sim/flight/ship.h"
#include "core/sim/machinery/machinery.h"
#include "core/sim/robots/robots.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/shot.h"

#include <fmt/format.h>

namespace trichord {
namespace {

std::string_view tableOf(ActorKind kind) {
    if (kind == ActorKind::Shot) {
        return ProjectileRow::kTable;
    }
    return kind == ActorKind::Ship ? ShipRow::kTable : RobotRow::kTable;
}

double sizeOf(const Actor& actor) {
    if (actor.kind == ActorKind::Shot) {
        return actor.projectileRow().size;
    }
    return actor.kind == ActorKind::Ship ? actor.shipRow().size : actor.robotRow().size;
}

} // namespace

World::World(WorldSetup setup) : m_setup(std::move(setup)) {
    m_setup.stepHz = std::clamp<std::int64_t>(m_setup.stepHz, 1, kSecond / 1000);
    setLevel(m_setup.level);
}

void World::setTables(const Tables& tables) {
    if (!tables.sharesAllWith(m_setup.tables)) {
        m_setup.tables = tables;
        refreshRows();
    }
}

void World::setRules(const Rules& rules) {
    m_setup.rules = rules;
    refreshRows();
}

void World::setLevel(std::shared_ptr<const CollisionLevel> level) {
    m_setup.level = level ? std::move(level) : std::make_shared<const CollisionLevel>();
    m_level = *m_setup.level;
    resetMachinery(*this);
    for (const ActorId id : m_bodies) {
        moveClearOfWalls(*edit(id));
    }
}

void World::refreshRows() {
    for (auto& [actor, alive] : m_slots) {
        if (!alive) {
            continue;
        }
        if (auto row = tables().findRow(tableOf(actor.kind), actor.row->name)) {
            actor.row = std::move(row);
        }
        const double before = std::exchange(actor.radius, scaled(sizeOf(actor)));
        if (actor.radius > before && actor.kind != ActorKind::Shot) {
            moveClearOfWalls(actor);
        }
    }
}

void World::moveClearOfWalls(Actor& actor) {
    // A robot need only be clear of what shots hit: Quake's monsters often stand among clip brushes.
    const Mover mover = actor.kind == ActorKind::Ship ? Mover::Body : Mover::Shot;
    const auto place = level().clearPlaceNear(actor.position, wallRadius(actor), mover);
    if (!place) {
        report(EventKind::Problem, actor,
               fmt::format("has no room here: it is {:.0f} units wide. Move it, or lower its size or descent_scale",
                           2 * wallRadius(actor)));
        return;
    }
    const double distance = glm::distance(*place, actor.position);
    actor.position = actor.previous.position = *place;
    if (distance >= 1) {
        report(EventKind::Nudged, actor, fmt::format("overlapped a wall and was moved {:.0f} units", distance))
            .numbers = {{"distance", distance}};
    }
}

void World::setControls(ActorId ship, const Controls& controls) {
    Actor* actor = edit(ship);
    if (actor == nullptr || actor->kind != ActorKind::Ship) {
        return;
    }
    ShipState& state = actor->ship;
    if (controls.fire > 0 && state.controls.fire <= 0) {
        actor->arms.tappedMode = 0;
    } else if (controls.fireSecondary > 0 && state.controls.fireSecondary <= 0) {
        actor->arms.tappedMode = 1;
    }
    for (const ControlName& control : kControlNames) {
        const double value = controls.*control.member;
        state.controls.*control.member = std::isfinite(value) ? value : 0;
    }
}

Result<ActorId> World::spawn(const Spawn& spawn) {
    const Table& table = *tables().table(tableOf(spawn.kind));
    const std::optional<std::size_t> index = spawn.row.empty() && table.size() > 0 ? 0 : table.indexOf(spawn.row);
    if (!index) {
        return fail(spawn.row.empty() ? fmt::format("the {} table has no rows", table.name())
                                      : describeMissingRow(tables(), table.name(), spawn.row));
    }
    Actor draft{spawn.pose};
    draft.kind = spawn.kind;
    draft.name = spawn.name;
    draft.row = table.rows()[*index];
    draft.entity = spawn.entity;
    draft.team = spawn.team.value_or(spawn.kind == ActorKind::Robot ? draft.robotRow().team : kPlayerTeam);
    draft.velocity = spawn.kind == ActorKind::Robot && !draft.robotRow().moves() ? Vec3(0) : spawn.velocity;
    draft.radius = scaled(sizeOf(draft));
    Actor& actor = add(std::move(draft));
    if (actor.kind != ActorKind::Shot) {
        moveClearOfWalls(actor);
        beginActor(*this, actor, spawn);
    }
    return actor.id;
}

Actor& World::add(Actor actor) {
    if (m_freeSlots.empty()) {
        m_freeSlots.push_back(static_cast<std::uint32_t>(m_slots.size()));
        m_slots.emplace_back();
    }
    Slot& slot = m_slots[m_freeSlots.back()];
    actor.id = {m_freeSlots.back(), slot.actor.id.generation + 1};
    m_freeSlots.pop_back();
    actor.born = time();
    actor.previous = {actor.position, actor.orientation};
    actor.random = {mixBits(mixBits(m_setup.seed) + ++m_spawned)};
    if (actor.name.empty()) {
        actor.name = fmt::format("{} {}", actor.row->name, ++m_nameCounts[actor.row->name]);
    }
    (actor.kind == ActorKind::Shot ? m_shots : m_bodies).push_back(actor.id);
    slot = {std::move(actor), true};
    return slot.actor;
}

void World::remove(ActorId id) {
    if (const Actor* actor = find(id)) {
        std::erase(actor->kind == ActorKind::Shot ? m_shots : m_bodies, id);
        m_slots[id.slot].alive = false;
        m_freeSlots.push_back(id.slot);
    }
}

const Actor* World::find(ActorId id) const {
    const Slot* slot = id.slot < m_slots.size() ? &m_slots[id.slot] : nullptr;
    return slot != nullptr && slot->alive && slot->actor.id == id ? &slot->actor : nullptr;
}

Actor* World::edit(ActorId id) {
    return find(id) != nullptr ? &m_slots[id.slot].actor : nullptr;
}

void World::addExplosion(Explosion explosion) {
    explosion.time = time();
    m_explosions.push_back(std::move(explosion));
}

Event& World::report(EventKind kind, const Actor& actor, std::string message, const Actor* other) {
    return m_events.emplace_back(Event{time(), kind, actor.id, actor.name, other != nullptr ? other->id : ActorId(),
                                       other != nullptr ? other->name : "", actor.position, std::move(message)});
}

std::vector<Event> World::takeEvents() {
    return std::exchange(m_events, {});
}

Nanoseconds World::timeOfFrame(std::int64_t frame, std::int64_t rate) const {
    const Nanoseconds steady = frame / rate * kSecond + frame % rate * kSecond / rate;
    if (m_setup.frameJitter <= 0 || frame == 0) {
        return steady;
    }
    // Each frame's start is moved by itself, so that any can be found without those before it.
    const double shift = Random{mixBits(m_setup.seed) + mixBits(static_cast<std::uint64_t>(frame))}.uniform(-0.5, 0.5);
    return steady + toNanoseconds(shift * std::min(m_setup.frameJitter, 0.9) / static_cast<double>(rate));
}

Nanoseconds World::timeOfStep(std::int64_t step) const {
    return timeOfFrame(step, m_setup.stepHz);
}

void World::step() {
    const double seconds = toSeconds(nextStepTime() - time());
    runMachinery(*this, seconds);
    for (const ActorId id : m_bodies) {
        Actor& body = *edit(id);
        body.previous = {body.position, body.orientation};
        if (body.kind == ActorKind::Ship) {
            runLauncher(*this, body, seconds);
            flyShip(*this, body, seconds);
        }
    }
    runMinds(*this, seconds);
    for (const ActorId id : std::vector(m_shots)) {
        if (Actor* shot = edit(id)) {
            shot->previous = {shot->position, shot->orientation};
            flyShot(*this, *shot, seconds);
        }
    }
    ++m_steps;
    std::erase_if(m_explosions, [&](const Explosion& explosion) { return time() - explosion.time > Explosion::kKept; });
}

void World::advanceTo(Nanoseconds time) {
    while (nextStepTime() <= time) {
        step();
    }
}

} // namespace trichord
