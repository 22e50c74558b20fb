#pragma once

#include "core/compile/light/layers.h"
#include "core/compile/light/samples.h"
#include "core/geometry/box_index.h"

namespace trichord {

/// At most `Batch::kMostSamples` points to light.
struct Subject {
    std::span<const Sample> samples;
    /// For each sample, or empty.
    std::span<const float> occlusion;
    Receiver receiver;
};

enum class Shadows : std::uint8_t { Any, Soft, Sharp };

/// Light that comes straight from the emitters.
class DirectLight {
public:
    DirectLight(const LightScene& scene, const Tracer& tracer, std::span<const Emitter> emitters,
                const Progress& progress);

    /// Adds the light of the emitters whose shadows are of that kind.
    void shine(const Subject& subject, Shadows shadows, Layers& layers) const;

    /// Visits each emitter that is strong enough to count somewhere in the box, with the bounds of its lamps.
    void forEachReaching(const Box& samples, const Receiver& receiver,
                         FunctionRef<void(std::uint32_t emitter, const Box& lamps)> visit) const;

private:
    class Pass;

    struct Extent {
        /// About the lamps.
        Vec3f low{0};
        Vec3f high{0};
        /// Turn `strengthAt` into lightmap steps, for all the lamps and for the strongest.
        float total = 0;
        float strongest = 0;
        /// Beyond this distance from a lamp, light is too faint to count.
        float reach = 0;

        [[nodiscard]] float gapTo(const Vec3f& boxLow, const Vec3f& boxHigh) const {
            return glm::length(glm::max(glm::max(low - boxHigh, boxLow - high), 0.0F));
        }
    };

    const LightScene& m_scene;
    const Tracer& m_tracer;
    std::span<const Emitter> m_emitters;
    const Progress& m_progress;
    std::vector<Extent> m_extents;
    BoxIndex m_index;
};

} // namespace trichord
