#include "core/compile/light/light_memory.h"

#include "core/geometry/tolerance.h"

namespace trichord {
namespace {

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
      m_casters(piecesOf(scene, casters)), m_changes(changesBetween(earlier.casters, m_casters)),
      m_keys(set.batches.size()) {
    for (const Emitter& emitter : emitters) {
        m_emitterHashes.push_back(hashOfEmitter(emitter));
    }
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
        key = hashOfSample(key, sample);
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
    bool affected = touchesAny(near, m_changes);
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
