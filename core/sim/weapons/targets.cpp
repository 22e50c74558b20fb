#include "core/sim/weapons/targets.h"

#include "core/sim/weapons/armoury.h"
#include "core/sim/weapons/damage.h"

namespace trichord {
namespace {

bool isOfSoughtKind(const Actor& seeker, SpamTarget kind, const Actor& target) {
    const bool enemy = target.team != seeker.team;
    if (target.kind == ActorKind::Shot) {
        return kind == SpamTarget::Shots && enemy && canBeShot(target);
    }
    return isSeekable(target) &&
           (kind == SpamTarget::Anyone || kind == (enemy ? SpamTarget::Enemies : SpamTarget::Friends));
}

} // namespace

bool canBeShot(const Actor& shot) {
    const ProjectileRow& row = shot.projectileRow();
    return row.health > 0 && !row.isInstant() && !shot.shot.spent && shot.shot.fate == ShotFate::None;
}

bool isSeekable(const Actor& body) {
    return body.kind != ActorKind::Robot || body.robotRow().isTarget();
}

bool isMovable(const Actor& actor) {
    if (actor.kind == ActorKind::Shot) {
        return !actor.shot.resting && actor.projectileRow().trajectory != Trajectory::Stationary;
    }
    return actor.kind == ActorKind::Ship || actor.robotRow().moves();
}

Vec3 positionAt(const World& world, const Actor& actor, Nanoseconds time) {
    if (actor.kind == ActorKind::Shot) {
        return actor.position + actor.velocity * toSeconds(time - actor.shot.flownUntil.value_or(actor.born));
    }
    const double fraction =
        static_cast<double>(time - world.time()) / static_cast<double>(world.nextStepTime() - world.time());
    return actor.previous.position + (actor.position - actor.previous.position) * fraction;
}

void forEachTargetAlong(const World& world, const Actor& shot, const Vec3& from, const Vec3& delta, double radius,
                        FunctionRef<void(const Actor&)> visit) {
    world.bodiesAlong(from, delta, radius, visit);
    world.shootableShotsAlong(from, delta, radius, [&](const Actor& other) {
        if (other.shot.family != shot.shot.family && canBeShot(other)) {
            visit(other);
        }
    });
}

bool searchAccepts(const World& world, const Actor& seeker, const TargetSearch& search, const Actor& target) {
    return isOfSoughtKind(seeker, search.kind, target) && !isCloaked(world, target) &&
           glm::distance(seeker.position, target.position) <= search.reach &&
           (search.cosine <= -1 ||
            Cone{seeker.position, search.direction}.cosineTo(target.position) >= search.cosine) &&
           world.level().lineIsClear(seeker.position, target.position);
}

const Actor* nearestTarget(const World& world, const Actor& seeker, const TargetSearch& search) {
    const Actor* nearest = nullptr;
    double least = std::numeric_limits<double>::infinity();
    forEachTargetAlong(world, seeker, seeker.position, Vec3(0), search.reach, [&](const Actor& target) {
        const double distance = glm::distance(seeker.position, target.position);
        if (distance < least && searchAccepts(world, seeker, search, target)) {
            nearest = &target;
            least = distance;
        }
    });
    return nearest;
}

} // namespace trichord
