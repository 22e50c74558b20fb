#include "core/sim/weapons/fire.h"

#include "core/base/math.h"
#include "core/model/weapon_figures.h"
#include "core/sim/weapons/instant_shot.h"
#include "core/sim/weapons/loadout.h"
#include "core/sim/weapons/pursuit.h"
#include "core/sim/weapons/shot_end.h"

#include <fmt/format.h>

namespace trichord {
namespace {

/// Of the shooter's sideways and vertical speed, as in Descent 3.
constexpr double kInheritedDrift = 0.1;

Vec3 aimOfShot(const World& world, const Actor& shot, const FireOrder& order) {
    const ProjectileRow& row = shot.projectileRow();
    Vec3 aim = directionOf(row.dirtype, order.muzzle.orientation.forward, shot.shot.surface);
    if (row.dirtype == DirType::Auto) {
        const Actor* target = world.find(order.target);
        target = target != nullptr ? target : nearestTarget(world, shot, {.reach = reachOf(row, world.rules())});
        aim = target != nullptr ? unitOr(target->position - shot.position, aim) : aim;
    }
    return row.loft != 0 ? unitOr(aim + Vec3(0, 0, row.loft), aim) : aim;
}

void setLaunchVelocity(const World& world, const Actor& shooter, Actor& shot) {
    const ProjectileRow& row = shot.projectileRow();
    if (row.isInstant() || row.trajectory == Trajectory::Stationary) {
        return;
    }
    const Vec3& nose = shot.orientation.forward;
    shot.velocity = nose * (row.speed * world.rules().scaleOf(row.units) * shot.shot.speedFactor);
    if (row.inheritsVelocity) {
        const double ahead = glm::dot(shooter.velocity, nose);
        shot.velocity += nose * std::max(ahead, 0.0) + (shooter.velocity - nose * ahead) * kInheritedDrift;
    }
}

Actor& releaseShot(World& world, const Actor& shooter, Actor draft) {
    Actor& shot = world.add(std::move(draft));
    const ProjectileRow& row = shot.projectileRow();
    if (row.spread > 0 && !row.isInstant()) {
        shot.orientation = shot.orientation.turnedTowards(spreadDirection(row, shot.orientation, shot.random), 1);
        shot.previous.orientation = shot.orientation;
        setLaunchVelocity(world, shooter, shot);
    }
    const bool spawned = shot.shot.spawned;
    world.report(spawned ? EventKind::Spawned : EventKind::Fired, shooter,
                 (spawned ? "spawned " : "fired ") + shot.name, &shot);
    if (shot.shot.kit->law == nullptr && row.guidance != "none") {
        if (const auto known = world.guidance().check(row); !known) {
            world.report(EventKind::Problem, shot, "cannot home: " + known.error().message);
        }
    }
    launchGuidance(world, shot);
    return shot;
}

/// The pellets of one that arrives at once are all traced by a single actor.
std::int64_t actorsPerVolley(const ProjectileRow& row) {
    return row.isInstant() ? 1 : row.pellets;
}

/// Returns the first shot, or null.
const Actor* releaseVolley(World& world, const Actor& shooter, Actor draft, const FireOrder& order,
                           std::int64_t count) {
    if (draft.projectileRow().category == ProjectileCategory::Contact) {
        draft.shot.guidance.target = touchedByContact(world, draft);
        if (!draft.shot.guidance.target) {
            return nullptr;
        }
    }
    if (missIsWorthReporting(draft) || draft.shot.kit->law != nullptr) {
        beginPursuit(world, draft, world.find(order.target));
    }
    const Actor* first = nullptr;
    for (std::int64_t pellet = 1; pellet < count; ++pellet) {
        const Actor& shot = releaseShot(world, shooter, draft);
        first = first != nullptr ? first : &shot;
    }
    const Actor& last = releaseShot(world, shooter, std::move(draft));
    return first != nullptr ? first : &last;
}

} // namespace

Vec3 directionOf(DirType dirtype, const Vec3& facing, const std::optional<Vec3>& surface) {
    const Vec3 up{0, 0, 1};
    return std::array{facing, -facing, up, -up, surface.value_or(up), facing}[static_cast<std::size_t>(dirtype)];
}

Vec3 spreadDirection(const ProjectileRow& row, const Orientation& aim, Random& random) {
    if (row.spread <= 0) {
        return aim.forward;
    }
    const math::SinCos limit = math::sinCosDegrees(row.spread);
    Vec2 offset{random.uniform(-1, 1), random.uniform(-1, 1)};
    if (row.spreadShape == SpreadShape::Round) {
        const math::SinCos around = math::sinCosTurns(random.uniform());
        offset *= Vec2(around.cos, around.sin);
    }
    return glm::normalize(aim.forward * limit.cos + (aim.right * offset.x + aim.up * offset.y) * limit.sin);
}

double launchSpeed(const World& world, const ProjectileRow& row) {
    return launchSpeedOf(row, world.rules());
}

Actor draftShot(const World& world, const Actor& shooter, const ProjectileKit& kit, const FireOrder& order) {
    const ProjectileRow& row = *kit.row;
    Actor shot{order.muzzle};
    shot.kind = ActorKind::Shot;
    shot.row = kit.row;
    shot.team = shooter.team;
    shot.radius = row.isInstant() ? 0 : row.size * world.rules().scaleOf(row.units);
    ShotState& state = shot.shot;
    state.kit = kit.shared();
    state.speedFactor = order.speedFactor;
    state.charge = order.charge;
    state.spawned = shooter.kind == ActorKind::Shot;
    state.shooter = state.spawned ? shooter.shot.shooter : shooter.id;
    state.byPlayer = state.spawned ? shooter.shot.byPlayer : shooter.kind == ActorKind::Ship;
    if (state.spawned) {
        state.family = shooter.shot.family;
        state.root = shooter.shot.root;
        state.surface = shooter.shot.surface;
        if (shot.radius > shooter.radius) {
            // Its parent may lie nearer to a wall than it can.
            shot.position =
                world.level().clearPlaceNear(shot.position, shot.radius, Mover::Shot).value_or(shot.position);
        }
    }
    state.aim = aimOfShot(world, shot, order);
    if (state.aim != shot.orientation.forward) {
        shot.orientation = shot.orientation.turnedTowards(state.aim, 1);
    }
    if (order.clearance > 0) {
        const Vec3 delta = state.aim * order.clearance;
        const auto contact = world.level().sweep(shot.position, delta, shot.radius, Mover::Shot);
        shot.position += delta * (contact ? contact->fraction : 1);
    }
    state.origin = shot.position;
    setLaunchVelocity(world, shooter, shot);
    return shot;
}

void launchGuidance(World& world, Actor& shot) {
    const GuidanceLaw* law = shot.shot.kit->law;
    const GuidanceLaw* before = std::exchange(shot.shot.launchedBy, law);
    if (before == law) {
        return;
    }
    if (before != nullptr) {
        shot.shot.guidance = {};
    }
    if (law == nullptr || shot.projectileRow().isInstant()) {
        return;
    }
    const Vec3 from = shot.position;
    law->launch(world, shot);
    if (const Vec3 delta = shot.position - from; delta != Vec3(0)) {
        if (const auto contact = world.level().sweep(from, delta, shot.radius, Mover::Shot)) {
            shot.position = from + delta * contact->fraction;
            shot.shot.surface = contact->normal;
            shot.shot.fate = ShotFate::Walled;
        }
    }
}

ActorId fireProjectile(World& world, const Actor& shooter, const ProjectileKit& kit, const FireOrder& order) {
    Actor draft = draftShot(world, shooter, kit, order);
    draft.shot.family = ++world.battlefield().volleys;
    const Actor* first = releaseVolley(world, shooter, std::move(draft), order, actorsPerVolley(*kit.row));
    if (first == nullptr) {
        return {};
    }
    world.battlefield().thisStep.shots.push_back({shooter.id, first->id, shooter.team, first->shot.origin,
                                                  first->shot.aim, launchSpeed(world, *kit.row) * order.speedFactor,
                                                  first->radius});
    return first->id;
}

ActorId fireMode(World& world, const Actor& shooter, std::size_t launcher, std::size_t mode, const FireOrder& order) {
    const ProjectileKit* kit = projectileAt(shooter, launcher, mode);
    return kit != nullptr ? fireProjectile(world, shooter, *kit, order) : ActorId();
}

void spawnFromShot(World& world, const Actor& parent, const ProjectileKit& kit, const FireOrder& order,
                   std::string_view field) {
    const std::int64_t cap = world.rules().spawnCap;
    std::int64_t& spawned = world.battlefield().spawnCounts[parent.shot.family];
    if (spawned > cap) {
        return;
    }
    const std::int64_t wanted = actorsPerVolley(*kit.row);
    const std::int64_t count = std::min(wanted, cap - spawned);
    spawned += wanted;
    if (count > 0) {
        FireOrder inherited = order;
        inherited.charge = parent.shot.charge;
        releaseVolley(world, parent, draftShot(world, parent, kit, inherited), inherited, count);
    }
    if (count < wanted) {
        world
            .report(EventKind::Problem, parent,
                    fmt::format("stopped spawning: one shot has led to {} others, which is the rule spawn_cap. See "
                                "projectiles, row \"{}\": {}",
                                cap, parent.row->name, field))
            .numbers = {{"cap", static_cast<double>(cap)}};
    }
}

} // namespace trichord
