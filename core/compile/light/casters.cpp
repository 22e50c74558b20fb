#include "core/compile/light/casters.h"

namespace trichord {
namespace {

/// Faces overlap by this much, so that no ray slips between two of them.
constexpr float kOverlap = 0.02F;

void addPolygon(CasterMesh& mesh, std::span<const Vec3f> corners, const Vec3f& normal, std::uint32_t face) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto count = static_cast<std::uint32_t>(corners.size());
    const auto outward = [&](const Vec3f& from, const Vec3f& to) {
        const Vec3f across = glm::cross(to - from, normal);
        return across / std::max(glm::length(across), 1e-6F);
    };
    Vec3f before = outward(corners.back(), corners.front());
    for (std::uint32_t at = 0; at < count; ++at) {
        const Vec3f after = outward(corners[at], corners[at + 1 < count ? at + 1 : 0]);
        // A mitre, cut short at sharp corners.
        mesh.vertices.push_back(corners[at] +
                                (before + after) * (kOverlap / std::max(1 + glm::dot(before, after), 0.1F)));
        before = after;
    }
    for (std::uint32_t at = 1; at + 1 < count; at += 2) {
        mesh.quads.push_back({first, first + at, first + at + 1, first + std::min(at + 2, count - 1)});
        mesh.faces.push_back(face);
    }
}

ShadowRule ruleOf(const LightScene& scene, std::uint32_t face) {
    const BrushTraits& traits = scene.traitsOf(face);
    const std::uint32_t model = scene.faces[face].model;
    const bool onAll = model == 0 ? traits.shadow >= 0 : traits.shadow > 0;
    ShadowRule rule{.model = model,
                    .channels = traits.channels,
                    .onItself = onAll || (model != 0 && traits.shadowsSelf),
                    .onWorld = onAll || (model != 0 && traits.shadowsWorld),
                    .onOthers = onAll};
    const Surface& surface = scene.surfaceOf(face);
    if (scene.textures[surface.texture].role == TextureRole::Cutout) {
        rule.holes = scene.textures[surface.texture].image;
        rule.mapping = surface.mapping;
        rule.mapping.offset = surface.mapping.texel(-scene.level.models[model].origin);
    }
    return rule;
}

/// A brush entity that is all skip has no faces, and mappers use one to block light unseen.
void addInvisibleModel(const CompiledLevel& level, std::uint32_t model, CasterMesh& mesh) {
    for (const CollisionBrush& brush : level.collisionBrushes) {
        if (brush.model != model || brush.clip) {
            continue;
        }
        for (const CollisionSide& side : brush.sides.of(level.collisionSides)) {
            const auto corners = side.corners.of(level.collisionCorners);
            if (corners.size() >= 3) {
                addPolygon(mesh, std::vector<Vec3f>(corners.begin(), corners.end()), Vec3f(side.plane.normal),
                           CasterMesh::kNoFace);
            }
        }
    }
}

} // namespace

bool ShadowRule::stops(const RayOwner& owner, const Vec3f& point) const {
    const bool onOwner = owner.model == model ? onItself : (owner.model == 0 ? onWorld : onOthers);
    if (!onOwner || (owner.channels & channels) == 0) {
        return false;
    }
    if (holes == nullptr) {
        return true;
    }
    const Vec2 texel = glm::floor(mapping.texel(Vec3(point)));
    const auto wrapped = [](double at, std::int64_t size) {
        return (static_cast<std::int64_t>(at) % size + size) % size;
    };
    return holes->pixels[wrapped(texel.y, holes->height) * holes->width + wrapped(texel.x, holes->width)] != 255;
}

Casters findCasters(const LightScene& scene) {
    Casters casters;
    casters.plain.vertices.reserve(scene.level.faceVertices.size());
    for (std::uint32_t model = 0; model < scene.level.models.size(); ++model) {
        const Entity& entity = scene.entityOf(model);
        const Run faces = scene.level.models[model].faces;
        if (model != 0) {
            const double alpha = entity.number("alpha").value_or(1);
            if (alpha > 0 && alpha < 1) {
                continue;
            }
            if (entity.number("_shadow").value_or(0) > 0) {
                casters.models.push_back(model);
                if (faces.count == 0) {
                    addInvisibleModel(scene.level, model, casters.plain);
                }
            }
        }
        for (std::uint32_t face = faces.first; face < faces.first + faces.count; ++face) {
            const ShadowRule rule = ruleOf(scene, face);
            const bool sky = scene.roleOf(face) == TextureRole::Sky;
            // The sun needs the world's sky to be there, whatever its brushes say.
            const bool plain = (sky && model == 0) || (rule.onOthers && rule.channels == 1 && rule.holes == nullptr);
            if ((scene.surfaceOf(face).unlit && !sky) || !(plain || rule.onItself || rule.onWorld)) {
                continue;
            }
            CasterMesh& mesh = plain ? casters.plain : casters.ruled;
            addPolygon(mesh, scene.outlineOf(face), scene.faces[face].normal, face);
            if (!plain) {
                mesh.rules.resize(mesh.quads.size(), rule);
            }
        }
    }
    return casters;
}

} // namespace trichord
