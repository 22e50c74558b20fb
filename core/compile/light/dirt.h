#pragma once

#include "core/compile/light/samples.h"

namespace trichord {

/// Ambient occlusion: how near, on average, the walls about a point are.
class DirtMeter {
public:
    DirtMeter(const LightScene& scene, const Tracer& tracer);

    /// From 0, with nothing within `_dirtdepth`, to 1.
    void measure(std::span<const Sample> samples, const Receiver& receiver, std::span<float> occlusion) const;

private:
    struct Feeler {
        /// With z along the normal.
        Vec3f direction;
        float weight;
    };

    const LightScene& m_scene;
    const Tracer& m_tracer;
    std::vector<Feeler> m_feelers;
};

} // namespace trichord
