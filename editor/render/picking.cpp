#include "editor/render/picking.h"

#include "core/base/text.h"

#include <limits>

namespace trichord {
namespace {

/// In level units. Wide enough for the compiler's welding of vertices, so that no ray slips between two faces.
constexpr double kTouching = 0.05;
constexpr double kNowhere = std::numeric_limits<double>::infinity();

/// Negative if the ray starts inside; `kNowhere` if it misses.
double entryDistance(const Box& box, const PickRay& ray) {
    double enter = -kNowhere;
    double leave = kNowhere;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - ray.origin[axis];
        const double high = box.max[axis] - ray.origin[axis];
        if (ray.direction[axis] != 0) {
            enter = std::max(enter, std::min(low / ray.direction[axis], high / ray.direction[axis]));
            leave = std::min(leave, std::max(low / ray.direction[axis], high / ray.direction[axis]));
        } else if (low > 0 || high < 0) {
            return kNowhere;
        }
    }
    if (box.empty() || enter > leave || leave < 0) {
        return kNowhere;
    }
    return enter;
}

double faceDistance(const CompiledLevel& level, const CompiledFace& face, const PickRay& ray) {
    const Plane plane = level.planeOf(face);
    const double approach = -glm::dot(plane.normal, ray.direction);
    if (approach <= 0 || plane.height(ray.origin) < 0) {
        return kNowhere;
    }
    const double distance = plane.height(ray.origin) / approach;
    const Vec3 point = ray.origin + ray.direction * distance;
    const auto corners = face.corners.of(level.faceVertices);
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const Vec3& from = level.vertices[corners[corner]];
        const Vec3 edge = level.vertices[corners[(corner + 1) % corners.size()]] - from;
        if (glm::dot(glm::cross(plane.normal, edge), point - from) < -kTouching * glm::length(edge)) {
            return kNowhere;
        }
    }
    return distance;
}

void searchModel(const CompiledLevel& level, const CompiledModel& model, PickRay ray, SurfaceHit& nearest) {
    ray.origin -= model.origin;
    std::vector<std::int32_t> pending{model.rootNode};
    while (!pending.empty()) {
        const std::int32_t index = pending.back();
        pending.pop_back();
        if (index < 0 || entryDistance(level.nodes[index].bounds.grown(1), ray) >= nearest.distance) {
            continue;
        }
        const CompiledNode& node = level.nodes[index];
        for (const CompiledFace& face : node.faces.of(level.faces)) {
            if (const double distance = faceDistance(level, face, ray); distance < nearest.distance) {
                nearest = {distance, &face};
            }
        }
        const std::size_t nearSide = level.planes[node.plane].height(ray.origin) >= 0 ? 0 : 1;
        pending.insert(pending.end(), {node.children[1 - nearSide], node.children[nearSide]});
    }
}

/// Whether the point is on the brush, on a side parallel to the surface.
bool hasSideAt(const Brush& brush, const Vec3& point, const Vec3& normal) {
    bool found = false;
    for (const BrushFace& face : brush.faces) {
        if (const auto plane = planeThrough(face.points[0], face.points[1], face.points[2])) {
            const double height = plane->height(point);
            if (height > kTouching) {
                return false;
            }
            found = found || (height > -kTouching && std::abs(glm::dot(plane->normal, normal)) > 0.999);
        }
    }
    return found;
}

/// A merged face names only one of the brushes that it covers, so look for one with its texture at the point.
BrushId brushUnder(const Level& level, const CompiledLevel& compiled, const CompiledFace& face, const Vec3& point) {
    const Vec3 normal = compiled.planeOf(face).normal;
    const Brush* named = level.brushes.find(face.brush);
    if (named != nullptr && hasSideAt(*named, point, normal)) {
        return face.brush;
    }
    const std::string& texture = compiled.textureNames[compiled.surfaces[face.surface].texture];
    BrushId best = named != nullptr ? face.brush : BrushId();
    bool bestHasTexture = false;
    level.brushes.forEach([&](BrushId id, const Brush& brush) {
        if (hasSideAt(brush, point, normal)) {
            const bool hasTexture = std::ranges::any_of(
                brush.faces, [&](const BrushFace& side) { return equalsIgnoringCase(side.texture, texture); });
            if (hasTexture || !bestHasTexture) {
                best = id;
                bestHasTexture = hasTexture;
            }
        }
    });
    return best;
}

} // namespace

bool isTrigger(const CompiledLevel& level, const CompiledModel& model) {
    const auto found = std::ranges::find(level.entities, model.entity, &std::pair<EntityId, Entity>::first);
    return found != level.entities.end() && found->second.classname().starts_with("trigger");
}

std::optional<SurfaceHit> firstSurface(const CompiledLevel& level, const PickRay& ray) {
    SurfaceHit nearest{kNowhere, nullptr};
    for (const CompiledModel& model : level.models) {
        if (model.faces.count > 0) {
            SurfaceHit hit = nearest;
            searchModel(level, model, ray, hit);
            if (hit.face != nearest.face && !isTrigger(level, model)) {
                nearest = hit;
            }
        }
    }
    return nearest.face != nullptr ? std::optional(nearest) : std::nullopt;
}

std::optional<Pick> pick(const Level& level, const CompiledLevel* compiled, std::span<const Marker> markers,
                         const PickRay& ray) {
    const SurfaceHit nothing{kNowhere, nullptr};
    const SurfaceHit surface = compiled != nullptr ? firstSurface(*compiled, ray).value_or(nothing) : nothing;
    Pick nearest{surface.distance, {}, {}};
    for (const Marker& marker : markers) {
        if (const double distance = entryDistance(marker.bounds(), ray);
            distance < nearest.distance && !marker.crowds(ray.origin)) {
            nearest = {distance, marker.entity, {}};
        }
    }
    if (!nearest.entity && surface.face != nullptr) {
        nearest.brush = brushUnder(level, *compiled, *surface.face, ray.origin + ray.direction * surface.distance);
    }
    return nearest.entity || nearest.brush ? std::optional(nearest) : std::nullopt;
}

} // namespace trichord
