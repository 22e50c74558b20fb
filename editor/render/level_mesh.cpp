#include "editor/render/level_mesh.h"

#include "core/base/text.h"
#include "editor/render/picking.h"

#include <map>
#include <tuple>

namespace trichord {
namespace {

constexpr double kChunkSize = 512;

SurfacePass passOf(std::string_view texture) {
    if (texture.starts_with("sky")) {
        return SurfacePass::Sky;
    }
    return texture.starts_with('{') ? SurfacePass::CutOut : SurfacePass::Opaque;
}

struct PlacedFace {
    SurfacePass pass;
    std::uint32_t texture;
    std::uint32_t chunk;
    const CompiledFace* face;
    const CompiledModel* model;
};

std::vector<PlacedFace> placeInChunks(const CompiledLevel& level, std::vector<Box>& chunks) {
    std::vector<SurfacePass> passes;
    passes.reserve(level.textureNames.size());
    for (const std::string& name : level.textureNames) {
        passes.push_back(passOf(lowercase(name)));
    }
    std::vector<PlacedFace> placed;
    std::map<std::array<double, 3>, std::uint32_t> chunkOfCell;
    for (const CompiledModel& model : level.models) {
        const bool trigger = isTrigger(level, model);
        for (const CompiledFace& face : model.faces.of(level.faces)) {
            Box bounds;
            for (const std::uint32_t corner : face.corners.of(level.faceVertices)) {
                bounds.add(level.vertices[corner] + model.origin);
            }
            const Vec3 cell = glm::floor(bounds.centre() / kChunkSize);
            const auto [found, isNew] =
                chunkOfCell.try_emplace({cell.x, cell.y, cell.z}, static_cast<std::uint32_t>(chunks.size()));
            if (isNew) {
                chunks.emplace_back();
            }
            chunks[found->second].add(bounds);
            const std::uint32_t texture = level.surfaces[face.surface].texture;
            placed.push_back({trigger ? SurfacePass::Trigger : passes[texture], texture, found->second, &face, &model});
        }
    }
    return placed;
}

void appendTriangles(const CompiledLevel& level, const PlacedFace& placed, LevelMesh& mesh) {
    const Surface& surface = level.surfaces[placed.face->surface];
    const float shade = surface.unlit ? 1.0F : directionalShade(level.planeOf(*placed.face).normal);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const std::uint32_t corner : placed.face->corners.of(level.faceVertices)) {
        const Vec3& point = level.vertices[corner];
        mesh.vertices.push_back({point + placed.model->origin, surface.mapping.texel(point), shade});
    }
    for (std::uint32_t corner = 2; corner < placed.face->corners.count; ++corner) {
        mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
    }
}

} // namespace

float directionalShade(const Vec3& normal) {
    // Each of the six axial directions gets its own brightness, so that no corner between them disappears.
    return static_cast<float>(0.8 + glm::dot(normal, Vec3(0.05, 0.14, 0.22)) + 0.03 * std::abs(normal.z));
}

LevelMesh buildLevelMesh(const CompiledLevel& level) {
    LevelMesh mesh;
    std::vector<PlacedFace> placed = placeInChunks(level, mesh.chunks);
    std::ranges::stable_sort(placed, {},
                             [](const PlacedFace& face) { return std::tuple(face.pass, face.texture, face.chunk); });
    const PlacedFace* previous = nullptr;
    for (const PlacedFace& face : placed) {
        if (previous == nullptr || previous->pass != face.pass || previous->texture != face.texture) {
            mesh.batches.push_back({face.pass, lowercase(level.textureNames[face.texture]), {}});
        }
        std::vector<LevelMesh::Piece>& pieces = mesh.batches.back().pieces;
        if (pieces.empty() || pieces.back().chunk != face.chunk) {
            pieces.push_back({face.chunk, {static_cast<std::uint32_t>(mesh.indices.size()), 0}});
        }
        appendTriangles(level, face, mesh);
        pieces.back().indices.count = static_cast<std::uint32_t>(mesh.indices.size()) - pieces.back().indices.first;
        previous = &face;
    }
    return mesh;
}

} // namespace trichord
