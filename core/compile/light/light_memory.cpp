#include "core/compile/light/light_memory.h"

#include "core/geometry/polygon.h"

#include <map>

namespace trichord {
namespace {

using CasterBounds = std::unordered_map<std::uint64_t, Box>;

/// In level units: a ray that steps across a luxel looks a little beyond it.
constexpr double kStepMargin = 2;

template <typename... Numbers>
std::uint64_t hashAll(std::uint64_t hash, Numbers... numbers) {
    ((hash = hashNumber(hash, static_cast<double>(numbers))), ...);
    return hash;
}

std::uint64_t hashOfEmitter(const Emitter& light) {
    std::uint64_t hash =
        hashAll(hashVector(0, Vec3(light.tint)), light.brightness, light.blend, light.style, light.falloff, light.fade,
                light.angleScale, light.spot, light.outerCone, light.innerCone, light.shadowChannels, light.sky,
                light.skyTexture, light.dirt.scale, light.dirt.gain, light.bounceScale, light.soft);
    for (const Lamp& lamp : light.lamps) {
        hash = hashAll(hashVector(hashVector(hash, Vec3(lamp.origin)), Vec3(lamp.axis)), lamp.weight);
    }
    return hash;
}

void addCasters(const LightScene& scene, const CasterMesh& mesh, CasterBounds& casters) {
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

/// One box for each region with changes, since every batch is tested against them all.
std::vector<Box> changesBetween(const CasterBounds& before, const CasterBounds& after) {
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

/// Whether a box of that half size meets the obstacle on its way.
bool sweepMeets(const Vec3& from, const Vec3& path, const Vec3& half, const Box& obstacle) {
    double enter = 0;
    double leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double step = path[axis] != 0 ? path[axis] : tolerance::kOnPlane;
        const double first = (obstacle.min[axis] - half[axis] - 1 - from[axis]) / step;
        const double second = (obstacle.max[axis] + half[axis] + 1 - from[axis]) / step;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave;
}

} // namespace

LightMemory::LightMemory(LightCache::Contents& earlier, const LightScene& scene, const Casters& casters,
                         const DirectLight& direct, std::span<const Emitter> emitters, const SampleSet& set)
    : m_earlier(earlier), m_world(scene.world), m_set(set), m_direct(direct), m_emitters(emitters),
      m_keys(set.batches.size()) {
    for (const Emitter& emitter : emitters) {
        m_emitterHashes.push_back(hashOfEmitter(emitter));
    }
    m_casters.reserve(casters.plain.quads.size() + casters.ruled.quads.size());
    addCasters(scene, casters.plain, m_casters);
    addCasters(scene, casters.ruled, m_casters);
    m_changes = changesBetween(earlier.casters, m_casters);
}

bool LightMemory::shadowsMayDiffer(const Emitter& emitter, const Box& lamps, const Box& samples) const {
    return std::ranges::any_of(m_changes, [&](const Box& change) {
        if (!emitter.sky) {
            return sweepMeets(samples.centre(), lamps.centre() - samples.centre(),
                              glm::max(samples.size(), lamps.size()) / 2.0, change);
        }
        return std::ranges::any_of(emitter.lamps, [&](const Lamp& lamp) {
            return sweepMeets(samples.centre() + Vec3(lamp.origin), Vec3(lamp.axis) * (-4 * tolerance::kWorldLimit),
                              samples.size() / 2.0, change);
        });
    });
}

const BatchLight* LightMemory::recall(std::size_t batch, const Subject& subject) {
    const bool dirt = !subject.occlusion.empty();
    std::uint64_t key =
        hashAll(0, subject.receiver.model, subject.receiver.channels, dirt, m_world.quality, m_world.range,
                m_world.gamma, m_world.bounces > 0, m_world.dirtDepth, m_world.dirtAngle);
    Box samples;
    for (const Sample& sample : subject.samples) {
        key = hashAll(hashVector(key, Vec3(sample.position)), glm::dot(sample.normal, Vec3f(1, 3.1F, 9.7F)));
        samples.add(Vec3(sample.position));
        if (m_world.quality == LightQuality::Final) {
            // It is measured all over its luxel.
            const LuxelGrid& grid = m_set.grids[sample.face];
            key = hashVector(hashVector(key, Vec3(grid.across)), Vec3(grid.down));
            const Vec3 half = Vec3(glm::abs(grid.across) + glm::abs(grid.down)) / 2.0;
            samples.add(Box{Vec3(sample.position) - half, Vec3(sample.position) + half});
        }
    }
    const Box near = samples.grown((dirt ? m_world.dirtDepth : 0) + kStepMargin);
    bool affected = std::ranges::any_of(m_changes, [&](const Box& change) { return change.overlaps(near); });
    m_direct.forEachReaching(samples, subject.receiver, [&](std::uint32_t emitter, const Box& lamps) {
        // A sum, since moving one light may change the order in which the others are found.
        key += m_emitterHashes[emitter];
        affected = affected || shadowsMayDiffer(m_emitters[emitter], lamps, samples);
    });
    m_keys[batch] = key;
    const auto found = m_earlier.batches.find(key);
    return affected || found == m_earlier.batches.end() ? nullptr : &found->second;
}

void LightMemory::remember(const Exposure& exposure) {
    m_earlier.casters = std::move(m_casters);
    m_earlier.batches.clear();
    for (std::size_t batch = 0; batch < m_keys.size(); ++batch) {
        BatchLight light{exposure.batches[batch]};
        if (!exposure.occlusion.empty()) {
            const auto occlusion = m_set.batches[batch].samples.of(exposure.occlusion);
            light.occlusion.assign(occlusion.begin(), occlusion.end());
        }
        m_earlier.batches.emplace(m_keys[batch], std::move(light));
    }
}

LightCache::LightCache() : contents(std::make_shared<Contents>()) {}

} // namespace trichord
