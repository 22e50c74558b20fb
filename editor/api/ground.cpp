#include "editor/api/ground.h"

#include "core/terrain/terrain.h"
#include "editor/api/workspace.h"

namespace trichord {

std::optional<ObjectHit> nearerOfGround(const Workspace& workspace, const PointerRay& ray,
                                        const std::optional<ObjectHit>& nearest) {
    constexpr double kFarthestGround = 1e6;
    const std::shared_ptr<const Terrain>& terrain = workspace.terrain();
    if (!terrain || terrain->isUnderground(ray.origin)) {
        return nearest;
    }
    const double reach = nearest ? nearest->distance : kFarthestGround;
    const std::optional<Contact> contact = terrain->ray(ray.origin, ray.direction * reach);
    if (!contact) {
        return nearest;
    }
    const double distance = contact->fraction * reach;
    return ObjectHit{.distance = distance, .point = ray.at(distance), .normal = contact->normal};
}

std::optional<ObjectHit> groundAbove(const Workspace& workspace, const Vec3& point) {
    const std::shared_ptr<const Terrain>& terrain = workspace.terrain();
    if (!terrain || !terrain->isUnderground(point)) {
        return std::nullopt;
    }
    return ObjectHit{.point = {Vec2(point), terrain->heightAt(point)}, .normal = terrain->normalAt(point)};
}

} // namespace trichord
