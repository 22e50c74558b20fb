#include "core/compile/light/changes.h"

#include <map>

namespace trichord {
namespace {

void addCasters(const LightScene& scene, const CasterMesh& mesh, Pieces& casters) {
    for (std::size_t quad = 0; quad < mesh.quads.size(); ++quad) {
        std::array<Vec3, 4> corners{};
        std::ranges::transform(mesh.quads[quad], corners.begin(),
                               [&](std::uint32_t at) { return Vec3(mesh.vertices[at]); });
        const std::uint32_t face = mesh.faces[quad];
        std::uint64_t hash = hashOf(corners);
        if (face != CasterMesh::kNoFace && scene.roleOf(face) == TextureRole::Sky) {
            hash = hashWord(hash, std::hash<std::string>()(scene.level.textureNames[scene.surfaceOf(face).texture]));
        }
        if (!mesh.rules.empty()) {
            const ShadowRule& rule = mesh.rules[quad];
            const Vec2 texel = rule.mapping.texel(corners[0]) + 3.0 * rule.mapping.texel(corners[1]);
            hash =
                hashAll(hash, rule.model, rule.channels, rule.onItself, rule.onWorld, rule.onOthers, texel.x, texel.y);
            hash = hashWord(hash, std::hash<const Texture*>()(rule.holes));
        }
        casters.emplace(hash, boundsOf(corners));
    }
}

} // namespace

std::uint64_t hashOfSample(std::uint64_t hash, const Sample& sample) {
    return hashAll(hashVector(hash, Vec3(sample.position)), glm::dot(sample.normal, Vec3f(1, 3.1F, 9.7F)));
}

Pieces piecesOf(const LightScene& scene, const Casters& casters) {
    Pieces pieces;
    pieces.reserve(casters.plain.quads.size() + casters.ruled.quads.size());
    addCasters(scene, casters.plain, pieces);
    addCasters(scene, casters.ruled, pieces);
    return pieces;
}

std::vector<Box> changesBetween(const Pieces& before, const Pieces& after) {
    // Every batch is tested against them all.
    constexpr std::size_t kMostBoxes = 24;
    std::vector<Box> boxes;
    for (const auto& [these, others] : {std::pair(&before, &after), std::pair(&after, &before)}) {
        for (const auto& [hash, bounds] : *these) {
            if (!others->contains(hash)) {
                boxes.push_back(bounds);
            }
        }
    }
    for (int size = 128; boxes.size() > kMostBoxes; size *= 2) {
        std::map<std::array<int, 3>, Box> regions;
        for (const Box& box : boxes) {
            const glm::ivec3 cell(glm::floor(box.centre() / static_cast<double>(size)));
            regions[{cell.x, cell.y, cell.z}].add(box);
        }
        boxes.clear();
        for (const auto& [cell, box] : regions) {
            boxes.push_back(box);
        }
    }
    return boxes;
}

} // namespace trichord
