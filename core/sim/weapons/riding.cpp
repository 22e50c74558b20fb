#include "core/sim/weapons/riding.h"

namespace trichord {

std::vector<RidingShot> shotsOnEntities(const World& world) {
    constexpr double kSupportReach = 8 * CollisionLevel::kSkin;
    const CollisionLevel& level = world.level();
    std::vector<RidingShot> riders;
    if (level.compiled().models.size() <= 1) {
        return riders;
    }
    for (const ActorId id : world.shots()) {
        const Actor& shot = *world.find(id);
        if (!shot.shot.resting || !shot.shot.surface) {
            continue;
        }
        const auto support = level.sweep(shot.position, *shot.shot.surface * -kSupportReach, shot.radius, Mover::Shot);
        if (support && support->model != 0) {
            riders.push_back({id, support->model, level.offsetOf(support->model)});
        }
    }
    return riders;
}

void carryShots(World& world, std::span<const RidingShot> riders) {
    const CollisionLevel& level = world.level();
    for (const RidingShot& rider : riders) {
        Actor* shot = world.edit(rider.shot);
        if (shot == nullptr) {
            continue;
        }
        const Vec3 delta = level.offsetOf(rider.model) - rider.offset;
        if (!level.isPresent(rider.model)) {
            shot->shot.resting = false;
        } else if (delta != Vec3(0)) {
            const auto wall = level.sweep(shot->position, delta, shot->radius, Mover::WallsOnly);
            shot->position += delta * (wall ? wall->fraction : 1);
            if (wall && shot->shot.fate == ShotFate::None) {
                shot->shot.fate = ShotFate::Walled;
            }
        }
    }
}

} // namespace trichord
