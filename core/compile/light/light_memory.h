#pragma once

#include "core/compile/light/bounce_memory.h"
#include "core/compile/light/direct_light.h"

namespace trichord {

/// What was measured at one batch.
struct BatchLight {
    Layers layers;
    std::vector<float> occlusion;
};

/// What one run leaves for the next.
struct LightCache::Contents {
    Pieces casters;
    /// By the hash of a batch's samples and of the emitters that reach it.
    std::unordered_map<std::uint64_t, BatchLight> batches;
    BounceRecord bounce;
};

/// Finds the batches that an edit cannot have affected: the same samples, the same emitters, and no change to anything
/// that lies between them.
class LightMemory {
public:
    LightMemory(LightCache::Contents& earlier, const LightScene& scene, const Casters& casters,
                const DirectLight& direct, std::span<const Emitter> emitters, const SampleSet& set);

    /// The batch's earlier light, or null if it must be traced. Call it for every batch, from any thread.
    [[nodiscard]] const BatchLight* recall(std::size_t batch, const Subject& subject);
    /// Replaces what is remembered, once every batch has its light.
    void remember(const Exposure& exposure);

private:
    [[nodiscard]] bool shadowsMayDiffer(const Emitter& emitter, const Box& lamps, const Box& samples) const;

    LightCache::Contents& m_earlier;
    const WorldSettings& m_world;
    const SampleSet& m_set;
    const DirectLight& m_direct;
    std::span<const Emitter> m_emitters;
    std::vector<std::uint64_t> m_emitterHashes;
    Pieces m_casters;
    std::vector<Box> m_changes;
    std::vector<std::uint64_t> m_keys;
};

} // namespace trichord
