#include "core/compile/light/dirt.h"

#include "core/base/math.h"

namespace trichord {

DirtMeter::DirtMeter(const LightScene& scene, const Tracer& tracer) : m_scene(scene), m_tracer(tracer) {
    // Three rings count equally. The inner ones are shorter, and need fewer rays.
    const std::array rays = scene.world.quality == LightQuality::Final ? std::array{8, 16, 24} : std::array{3, 7, 12};
    for (int ring = 0; ring < 3; ++ring) {
        const math::SinCos tilt = math::sinCosDegrees(scene.world.dirtAngle * (ring + 0.5) / 3);
        for (int step = 0; step < rays[ring]; ++step) {
            const math::SinCos turn = math::sinCosTurns((step + 0.5) / rays[ring]);
            m_feelers.push_back(
                {Vec3f(turn.cos * tilt.sin, turn.sin * tilt.sin, tilt.cos), 1 / static_cast<float>(3 * rays[ring])});
        }
    }
}

void DirtMeter::measure(std::span<const Sample> samples, const Receiver& receiver, std::span<float> occlusion) const {
    const float depth = m_scene.world.dirtDepth;
    std::array<std::array<Vec3f, 2>, Batch::kMostSamples> tangents{};
    std::ranges::transform(samples, tangents.begin(), tangentsOf, &Sample::normal);
    std::array<Ray, Batch::kMostSamples> rays;
    for (const auto& [direction, weight] : m_feelers) {
        for (std::size_t lane = 0; lane < samples.size(); ++lane) {
            rays[lane] = {samples[lane].position, depth,
                          tangents[lane][0] * direction.x + tangents[lane][1] * direction.y +
                              samples[lane].normal * direction.z};
        }
        m_tracer.findHits(std::span(rays).first(samples.size()), {receiver.model, std::max(receiver.channels, 1U)},
                          Spread::Parallel);
        for (std::size_t lane = 0; lane < samples.size(); ++lane) {
            const std::uint32_t hit = rays[lane].hit;
            if (hit != Ray::kClear && (hit == CasterMesh::kNoFace || m_scene.roleOf(hit) != TextureRole::Sky)) {
                occlusion[lane] += weight * (1 - rays[lane].length / depth);
            }
        }
    }
}

} // namespace trichord
