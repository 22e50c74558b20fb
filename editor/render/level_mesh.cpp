#include "editor/render/level_mesh.h"

#include "core/base/text.h"
#include "core/compile/material.h"
#include "editor/render/picking.h"

#include <map>

namespace trichord {
namespace {

SurfacePass passOf(std::string_view texture) {
    switch (roleOfTexture(texture)) {
    case TextureRole::Sky:
        return SurfacePass::Sky;
    case TextureRole::Cutout:
        return SurfacePass::CutOut;
    default:
        return isUnlitTexture(texture) ? SurfacePass::Liquid : SurfacePass::Opaque;
    }
}

} // namespace

float directionalShade(const Vec3& normal) {
    // Each of the six axial directions gets its own brightness, so that no corner between them disappears.
    return static_cast<float>(0.8 + glm::dot(normal, Vec3(0.05, 0.14, 0.22)) + 0.03 * std::abs(normal.z));
}

LevelMesh buildLevelMesh(const CompiledLevel& level) {
    LevelMesh mesh;
    mesh.faces.resize(level.faces.size());
    std::uint32_t corners = 0;
    for (std::size_t face = 0; face < level.faces.size(); ++face) {
        mesh.faces[face].corners = {corners, level.faces[face].corners.count};
        corners += level.faces[face].corners.count;
    }
    mesh.vertices.resize(corners);

    std::vector<SurfacePass> passes;
    std::ranges::transform(level.textureNames, std::back_inserter(passes), passOf);
    std::map<std::pair<SurfacePass, std::uint32_t>, std::vector<std::uint32_t>> batches;
    for (const CompiledModel& model : level.models) {
        const bool trigger = isTrigger(level, model);
        for (std::uint32_t index = model.faces.first; index < model.faces.first + model.faces.count; ++index) {
            const CompiledFace& face = level.faces[index];
            const Surface& surface = level.surfaces[face.surface];
            const float shade = surface.unlit ? 1.0F : directionalShade(level.planeOf(face).normal);
            std::uint32_t next = mesh.faces[index].corners.first;
            for (const std::uint32_t corner : face.corners.of(level.faceVertices)) {
                const Vec3& point = level.vertices[corner];
                mesh.vertices[next++] = {point + model.origin, surface.mapping.texel(point), shade};
                mesh.faces[index].bounds.add(point + model.origin);
            }
            batches[{trigger ? SurfacePass::Trigger : passes[surface.texture], surface.texture}].push_back(index);
        }
    }
    for (auto& [key, faces] : batches) {
        mesh.batches.push_back({key.first, lowercase(level.textureNames[key.second]), std::move(faces)});
    }
    return mesh;
}

} // namespace trichord
