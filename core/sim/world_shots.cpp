#include "core/sim/weapons/armoury.h"
#include "core/sim/world.h"

#include <set>

// The world's bookkeeping for shots, and its broad phase.
namespace trichord {
namespace {

constexpr std::size_t kMostExplosions = 512;
/// In level units: room for what an actor gains by accelerating within a step.
constexpr double kIndexSlack = 4;
constexpr std::int64_t kStepsBetweenFamilySweeps = 64;

auto livingActorsTo(const World& world, World::ActorVisitor visit) {
    return [&world, visit](ActorId id) {
        if (const Actor* actor = world.find(id)) {
            visit(*actor);
        }
    };
}

} // namespace

void World::prepareShot(Actor& shot) {
    ShotState& state = shot.shot;
    if (!state.kit) {
        // No launcher fired it, and its row need not even be in the tables.
        const ProjectileKit* kit = m_armoury->projectile(shot.row->name);
        const auto row = std::static_pointer_cast<const ProjectileRow>(shot.row);
        state.kit = kit != nullptr
                        ? kit->shared()
                        : std::make_shared<ProjectileKit>(ProjectileKit{.row = row,
                                                                        .life = toNanoseconds(row->secondsToLive()),
                                                                        .thrustTime = toNanoseconds(row->thrustTime)});
        state.family = ++m_battlefield.volleys;
        state.byPlayer = shot.team == kPlayerTeam;
        state.origin = shot.position;
        state.aim = shot.orientation.forward;
    }
    state.root = state.root ? state.root : shot.id;
    listShot(shot);
    if (shot.projectileRow().health > 0) {
        addToIndex(m_shootableIndex, shot);
    }
}

void World::listShot(const Actor& shot) {
    if (shot.projectileRow().chaff) {
        m_battlefield.chaff.push_back(shot.id);
    }
    if (shot.projectileRow().health > 0) {
        m_battlefield.shootable.push_back(shot.id);
    }
}

void World::addToIndex(SphereIndex& index, const Actor& actor) const {
    const double travel = glm::distance(actor.position, actor.previous.position) +
                          2 * glm::length(actor.velocity) * toSeconds(m_nextTime - m_time);
    index.add(actor.id, actor.team, actor.position, actor.radius + travel + kIndexSlack);
}

void World::reindex() {
    for (auto [index, ids] : {std::pair{&m_bodyIndex, &m_bodies}, {&m_shootableIndex, &m_battlefield.shootable}}) {
        index->clear();
        for (const ActorId id : *ids) {
            if (const Actor* actor = find(id)) {
                addToIndex(*index, *actor);
            }
        }
        index->build();
    }
}

void World::bodiesAlong(const Vec3& from, const Vec3& delta, double radius, ActorVisitor visit) const {
    m_bodyIndex.along(from, delta, radius, livingActorsTo(*this, visit));
}

void World::enemiesNear(const Vec3& point, double radius, std::int64_t team, ActorVisitor visit) const {
    m_bodyIndex.along(point, Vec3(0), radius, livingActorsTo(*this, visit), team);
}

void World::shootableShotsAlong(const Vec3& from, const Vec3& delta, double radius, ActorVisitor visit) const {
    if (!m_shootableIndex.empty()) {
        m_shootableIndex.along(from, delta, radius, livingActorsTo(*this, visit));
    }
}

void World::addExplosion(Explosion explosion) {
    if (m_explosions.size() >= kMostExplosions) {
        m_explosions.erase(m_explosions.begin(), m_explosions.begin() + kMostExplosions / 4);
    }
    explosion.time = now();
    m_explosions.push_back(std::move(explosion));
}

void World::finishWeaponStep() {
    for (const ActorId id : m_shots) {
        __builtin_prefetch(&m_slots[id.slot].actor.shot.spent);
    }
    // One pass removes every shot that has ended, and keeps the order of the rest.
    std::erase_if(m_shots, [&](ActorId id) {
        Slot& slot = m_slots[id.slot];
        if (slot.actor.shot.spent) {
            slot.alive = false;
            m_freeSlots.push_back(id.slot);
        }
        return slot.actor.shot.spent;
    });
    m_freeSlots.insert(m_freeSlots.end(), m_freedInStep.begin(), m_freedInStep.end());
    m_freedInStep.clear();
    for (std::vector<ActorId>* ids : {&m_battlefield.chaff, &m_battlefield.shootable}) {
        std::erase_if(*ids, [&](ActorId id) { return find(id) == nullptr; });
    }
    if (!m_battlefield.spawnCounts.empty() && m_steps % kStepsBetweenFamilySweeps == 0) {
        std::set<std::uint64_t> living;
        for (const ActorId id : m_shots) {
            living.insert(find(id)->shot.family);
        }
        std::erase_if(m_battlefield.spawnCounts, [&](const auto& entry) { return !living.contains(entry.first); });
    }
    StepLog& log = m_battlefield.thisStep;
    std::swap(log, m_battlefield.lastStep);
    log.shots.clear();
    log.alarms.clear();
    log.damage.clear();
    m_explosions.erase(m_explosions.begin(), std::ranges::find_if(m_explosions, [&](const Explosion& explosion) {
                           return time() - explosion.time <= Explosion::kKept;
                       }));
}

} // namespace trichord
