#include "core/sim/world.h"

#include "core/model/aircraft_figures.h"
#include "core/sim/aircraft/aircraft.h"
#include "core/sim/flight/ship.h"
#include "core/sim/machinery/machinery.h"
#include "core/sim/robots/robots.h"
#include "core/sim/weapons/damage.h"
#include "core/sim/weapons/fire.h"
#include "core/sim/weapons/launcher.h"
#include "core/sim/weapons/loadout.h"
#include "core/sim/weapons/pickups.h"
#include "core/sim/weapons/riding.h"
#include "core/sim/weapons/shot.h"
#include "core/terrain/terrain.h"

#include <fmt/format.h>

namespace trichord {
namespace {

constexpr std::size_t kMostEventsReserved = 512;

std::string_view tableOf(ActorKind kind, bool isAircraft) {
    if (kind == ActorKind::Ship && isAircraft) {
        return AircraftRow::kTable;
    }
    if (kind == ActorKind::Shot) {
        return ProjectileRow::kTable;
    }
    return kind == ActorKind::Ship ? ShipRow::kTable : RobotRow::kTable;
}

double radiusOf(const Actor& actor, const Rules& rules) {
    if (actor.kind == ActorKind::Shot) {
        return actor.projectileRow().size * rules.scaleOf(actor.projectileRow().units);
    }
    if (actor.isAircraft()) {
        return hullRadiusOf(actor.aircraftRow()) * rules.mesaScale;
    }
    return (actor.kind == ActorKind::Ship ? shipSize(actor.shipRow(), rules) : actor.robotRow().size) *
           rules.descentScale;
}

} // namespace

std::string_view Spawn::table() const {
    return tableOf(kind, aircraft);
}

World::World(WorldSetup setup) : m_setup(std::move(setup)) {
    m_setup.stepHz = std::clamp<std::int64_t>(m_setup.stepHz, 1, kSecond / 1000);
    m_nextTime = timeOfStep(1);
    m_armoury = std::make_shared<Armoury>(m_setup.tables, m_setup.guidance);
    setLevel(m_setup.level);
}

void World::setTables(const Tables& tables) {
    if (!tables.sharesAllWith(m_setup.tables)) {
        m_setup.tables = tables;
        m_armoury = std::make_shared<Armoury>(m_setup.tables, m_setup.guidance);
        refreshRows();
    }
}

void World::setGuidance(std::shared_ptr<const GuidanceRegistry> guidance) {
    if (guidance != m_setup.guidance) {
        m_setup.guidance = std::move(guidance);
        m_armoury = std::make_shared<Armoury>(m_setup.tables, m_setup.guidance);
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
    refreshPickups(*this);
    reindex();
}

void World::refreshRows() {
    for (auto& [alive, actor] : m_slots) {
        if (!alive) {
            continue;
        }
        if (auto row = tables().findRow(tableOf(actor.kind, actor.isAircraft()), actor.row->name)) {
            actor.row = std::move(row);
        }
        const double before = std::exchange(actor.radius, radiusOf(actor, rules()));
        if (actor.radius > before && actor.kind != ActorKind::Shot) {
            moveClearOfWalls(actor);
        }
        if (actor.kind != ActorKind::Shot) {
            refreshLoadout(*this, actor);
        } else if (const ProjectileKit* kit = m_armoury->projectile(actor.row->name)) {
            actor.shot.kit = kit->shared();
        }
    }
    m_battlefield.chaff.clear();
    m_battlefield.shootable.clear();
    for (const ActorId id : m_shots) {
        listShot(*find(id));
    }
    refreshPickups(*this);
    reindex();
}

void World::moveClearOfWalls(Actor& actor) {
    // A still robot need only be clear of what shots hit: Quake's monsters often stand among clip brushes.
    const Mover mover = actor.kind == ActorKind::Ship || actor.robotRow().moves() ? Mover::Body : Mover::Shot;
    const auto place = level().clearPlaceNear(actor.position, wallRadius(actor), mover);
    const bool buried = level().terrain() && level().terrain()->isUnderground(actor.position);
    if (!place) {
        report(EventKind::Problem, actor,
               fmt::format("has no room here: it is {:.0f} units wide. Move it, or lower its size or descent_scale",
                           2 * wallRadius(actor)));
        return;
    }
    const double distance = glm::distance(*place, actor.position);
    actor.position = actor.previous.position = *place;
    if (distance >= 1) {
        report(EventKind::Nudged, actor,
               fmt::format("{} and was moved {:.0f} units", buried ? "was under the ground" : "overlapped a wall",
                           distance))
            .numbers = {{"distance", distance}};
    }
}

void World::setControls(ActorId ship, const Controls& controls) {
    Actor* actor = edit(ship);
    if (actor == nullptr || actor->kind != ActorKind::Ship) {
        return;
    }
    ShipState& state = actor->ship;
    notePresses(*actor, controls);
    for (const ControlName& control : kControlNames) {
        const double value = controls.*control.member;
        state.controls.*control.member = std::isfinite(value) ? value : 0;
    }
}

Result<ActorId> World::spawn(const Spawn& spawn) {
    const Table& table = *tables().table(spawn.table());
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
    draft.radius = radiusOf(draft, rules());
    Actor& actor = add(std::move(draft));
    if (actor.kind != ActorKind::Shot) {
        moveClearOfWalls(actor);
        launchShip(actor);
        refreshLoadout(*this, actor);
        beginActor(*this, actor, spawn);
        setControls(actor.id, spawn.controls);
        if (actor.isAircraft()) {
            launchAircraft(*this, actor, spawn);
        }
        addToIndex(m_bodyIndex, actor);
    } else {
        launchGuidance(*this, actor);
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
    actor.born = now();
    actor.previous = {actor.position, actor.orientation};
    actor.random = {mixBits(mixBits(m_setup.seed) + ++m_spawned)};
    if (actor.name.empty()) {
        actor.name = fmt::format("{} {}", actor.row->name, ++m_nameCounts[actor.row->name]);
    }
    (actor.kind == ActorKind::Shot ? m_shots : m_bodies).push_back(actor.id);
    slot.alive = true;
    slot.actor = std::move(actor);
    if (slot.actor.kind == ActorKind::Shot) {
        prepareShot(slot.actor);
    }
    return slot.actor;
}

void World::remove(ActorId id) {
    if (const Actor* actor = find(id)) {
        std::erase(actor->kind == ActorKind::Shot ? m_shots : m_bodies, id);
        m_slots[id.slot].alive = false;
        m_freedInStep.push_back(id.slot);
    }
}

Actor* World::edit(ActorId id) {
    return find(id) != nullptr ? &m_slots[id.slot].actor : nullptr;
}

Event& World::report(EventKind kind, const Actor& actor, std::string message, const Actor* other) {
    return m_events.emplace_back(Event{now(),
                                       kind,
                                       actor.id,
                                       actor.name,
                                       other != nullptr ? other->id : ActorId(),
                                       other != nullptr ? other->name : "",
                                       actor.position,
                                       std::move(message),
                                       {},
                                       {},
                                       actor.shot.root});
}

std::vector<Event> World::takeEvents() {
    // Within a step, each weapon reports at its own exact times.
    if (!std::ranges::is_sorted(m_events, {}, &Event::time)) {
        std::ranges::stable_sort(m_events, {}, &Event::time);
    }
    std::vector<Event> taken = std::exchange(m_events, {});
    // The next step is likely to be as busy.
    m_events.reserve(std::min(2 * taken.size(), kMostEventsReserved));
    return taken;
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
    const std::vector<RidingShot> riders = shotsOnEntities(*this);
    runMachinery(*this, seconds);
    carryShots(*this, riders);
    reindex();
    for (const ActorId id : m_bodies) {
        Actor& body = *edit(id);
        body.previous = {body.position, body.orientation};
        if (body.kind == ActorKind::Ship) {
            runLauncher(*this, body);
            setMoment(time());
        }
    }
    for (const ActorId id : m_bodies) {
        if (Actor& body = *edit(id); body.kind == ActorKind::Ship) {
            flyShip(*this, body, seconds);
            collectPickups(*this, body);
        }
    }
    removeWrecks(*this);
    runMinds(*this, seconds);
    reindex();
    flyShots(*this, [&](ActorId id) -> Actor& { return m_slots[id.slot].actor; });
    runFires(*this);
    ++m_steps;
    m_time = std::exchange(m_nextTime, timeOfStep(m_steps + 1));
    finishWeaponStep();
}

void World::advanceTo(Nanoseconds time) {
    while (nextStepTime() <= time) {
        step();
    }
}

} // namespace trichord
