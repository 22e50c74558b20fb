#include "core/compile/light/direct_light.h"

#include "core/geometry/tolerance.h"

namespace trichord {
namespace {

constexpr auto kFar = static_cast<float>(4 * tolerance::kWorldLimit);
/// Light that runs along a face still counts, as noon sun on a wall does.
constexpr float kGrazing = -0.01F;

/// In level units. Samples stand a little over one unit off a wall, and many a torch exactly one.
constexpr float kJustBehind = -0.125F;

struct Thrift {
    /// In lightmap steps: an emitter that is fainter than this is left out.
    float faintest;
    /// A lamp that is fainter than this may be judged by a few rays.
    float probeBelow;
    float probesPerStep;
};

Thrift thriftOf(LightQuality quality) {
    return quality == LightQuality::Draft ? Thrift{0.25F, 12, 0.7F} : Thrift{0.05F, 6, 2};
}

} // namespace

/// Most lights that could reach a batch are faint there, and behind a wall. So a faint one is first tried with a few
/// rays, and dropped if all are blocked. Light is only ever added for a ray that was traced, so none leaks.
class DirectLight::Pass {
public:
    Pass(const DirectLight& direct, const Subject& subject, Layers& layers)
        : m_direct(direct), m_subject(subject), m_layers(layers), m_thrift(thriftOf(direct.m_scene.world.quality)),
          m_low(subject.samples.front().position), m_high(m_low) {
        for (const Sample& sample : subject.samples) {
            m_low = glm::min(m_low, sample.position);
            m_high = glm::max(m_high, sample.position);
        }
    }

    void run(Shadows shadows) {
        m_direct.forEachReaching({Vec3(m_low), Vec3(m_high)}, m_subject.receiver, [&](std::uint32_t index, const Box&) {
            const Emitter& emitter = m_direct.m_emitters[index];
            if (shadows == Shadows::Any || emitter.soft == (shadows == Shadows::Soft)) {
                consider(emitter, m_direct.m_extents[index]);
            }
        });
    }

private:
    void consider(const Emitter& emitter, const Extent& extent) {
        const float strength = emitter.strengthAt(extent.gapTo(m_low, m_high));
        const float probes = std::max(4.0F, strength * extent.total * m_thrift.probesPerStep);
        const auto rays = static_cast<float>(emitter.lamps.size() * m_subject.samples.size());
        if (strength * extent.strongest < m_thrift.probeBelow && 2 * probes < rays &&
            !anyArrives(emitter, extent, static_cast<std::uint32_t>(probes))) {
            return;
        }
        for (const Lamp& lamp : emitter.lamps) {
            m_direct.m_progress.throwIfCancelled();
            shine(emitter, extent, lamp);
        }
    }

    /// Queues a ray if the lamp would light the sample with nothing in the way.
    void aim(const Emitter& emitter, const Extent& extent, const Lamp& lamp, std::uint32_t lane) {
        const Sample& sample = m_subject.samples[lane];
        float amount = lamp.weight;
        float facing = 0;
        if (emitter.sky) {
            facing = -glm::dot(sample.normal, lamp.axis);
            // On a smooth face, the face's own shadow decides where the sun ends.
            if (facing < kGrazing && -glm::dot(m_direct.m_scene.faces[sample.face].normal, lamp.axis) < kGrazing) {
                return;
            }
            amount *= emitter.brightness;
            m_rays[m_count] = {sample.position + lamp.origin, kFar, -lamp.axis};
        } else {
            const Vec3f path = sample.position - lamp.origin;
            facing = -glm::dot(sample.normal, path);
            const float squared = lengthSquared(path);
            if (facing < kJustBehind || squared > extent.reach * extent.reach) {
                return;
            }
            const float distance = std::max(std::sqrt(squared), 1e-3F);
            facing /= distance;
            amount *= emitter.strengthAt(distance);
            if (emitter.spot || emitter.falloff == Falloff::Area) {
                amount *= beamShare(emitter, glm::dot(lamp.axis, path) / distance);
            }
            m_rays[m_count] = {lamp.origin, 1, path};
        }
        m_amounts[m_count] = amount * (1 - emitter.angleScale * (1 - std::max(facing, 0.0F)));
        m_lanes[m_count] = static_cast<std::uint8_t>(lane);
        m_count += m_amounts[m_count] > 0 ? 1 : 0;
    }

    static float beamShare(const Emitter& emitter, float cosine) {
        if (!emitter.spot) {
            return cosine < kGrazing ? 0 : (1 + cosine) / 2;
        }
        if (cosine >= emitter.innerCone || cosine <= emitter.outerCone) {
            return cosine >= emitter.innerCone ? 1 : 0;
        }
        return (cosine - emitter.outerCone) / (emitter.innerCone - emitter.outerCone);
    }

    /// Traces and empties the queue, and calls `arrive(lane, amount)` for the light that gets through.
    template <typename Arrive>
    void trace(const Emitter& emitter, Spread spread, const Arrive& arrive) {
        const std::span<Ray> rays = std::span(m_rays).first(std::exchange(m_count, 0));
        if (rays.empty()) {
            return;
        }
        const RayOwner owner{m_subject.receiver.model, emitter.shadowChannels};
        if (emitter.sky) {
            m_direct.m_tracer.findHits(rays, owner, spread);
        } else {
            m_direct.m_tracer.findBlocked(rays, owner);
        }
        for (std::size_t index = 0; index < rays.size(); ++index) {
            if (emitter.sky ? isItsSky(emitter, rays[index].hit) : rays[index].hit == Ray::kClear) {
                arrive(m_lanes[index], m_amounts[index]);
            }
        }
    }

    [[nodiscard]] bool isItsSky(const Emitter& emitter, std::uint32_t face) const {
        const LightScene& scene = m_direct.m_scene;
        return face < scene.faces.size() && scene.roleOf(face) == TextureRole::Sky &&
               (emitter.skyTexture == Emitter::kAnySky ||
                std::cmp_equal(emitter.skyTexture, scene.surfaceOf(face).texture));
    }

    bool anyArrives(const Emitter& emitter, const Extent& extent, std::uint32_t probes) {
        // Steps of the golden ratio visit the samples evenly, whatever the width of their rows.
        constexpr std::uint32_t kGoldenStep = 0x9E3779B9;
        bool arrived = false;
        for (std::uint32_t probe = 0; probe < probes && !arrived; ++probe) {
            const std::uint64_t turn = (probe + 1) * kGoldenStep;
            aim(emitter, extent, emitter.lamps[(2 * probe + 1) * emitter.lamps.size() / (2 * std::size_t{probes})],
                static_cast<std::uint32_t>(turn * m_subject.samples.size() >> 32));
            if (m_count == 16 || probe + 1 == probes) {
                trace(emitter, Spread::Scattered, [&](std::uint8_t, float) { arrived = true; });
            }
        }
        return arrived;
    }

    void shine(const Emitter& emitter, const Extent& extent, const Lamp& lamp) {
        for (std::uint32_t lane = 0; lane < m_subject.samples.size(); ++lane) {
            aim(emitter, extent, lamp, lane);
        }
        const bool adjustsBounce =
            emitter.bounceScale != 1 && emitter.blend == Blend::Add && m_direct.m_scene.world.bounces > 0;
        std::span<Colour> layer;
        trace(emitter, Spread::Parallel, [&](std::uint8_t lane, float amount) {
            if (layer.empty()) {
                layer = m_layers.at(emitter.style, emitter.blend);
            }
            const Colour light =
                emitter.tint *
                (m_subject.occlusion.empty() ? amount : amount * emitter.dirt.at(m_subject.occlusion[lane]));
            layer[lane] = emitter.blend == Blend::Floor ? glm::max(layer[lane], light) : layer[lane] + light;
            if (adjustsBounce) {
                m_layers.at(emitter.style, Blend::BounceOnly)[lane] += light * (emitter.bounceScale - 1);
            }
        });
    }

    const DirectLight& m_direct;
    const Subject& m_subject;
    Layers& m_layers;
    Thrift m_thrift;
    Vec3f m_low;
    Vec3f m_high;
    std::array<Ray, Batch::kMostSamples> m_rays;
    std::array<float, Batch::kMostSamples> m_amounts{};
    std::array<std::uint8_t, Batch::kMostSamples> m_lanes{};
    std::size_t m_count = 0;
};

DirectLight::DirectLight(const LightScene& scene, const Tracer& tracer, std::span<const Emitter> emitters,
                         const Progress& progress)
    : m_scene(scene), m_tracer(tracer), m_emitters(emitters), m_progress(progress) {
    // Gamma lifts the faintest light the most.
    const float steps = std::max(scene.world.range, 1e-6F) * std::max(1.0F, scene.world.gamma * scene.world.gamma);
    std::vector<Box> boxes;
    for (const Emitter& emitter : emitters) {
        Extent extent{emitter.lamps.front().origin, emitter.lamps.front().origin};
        for (const Lamp& lamp : emitter.lamps) {
            const float scale = lamp.weight * brightest(emitter.tint) * steps;
            extent.low = glm::min(extent.low, lamp.origin);
            extent.high = glm::max(extent.high, lamp.origin);
            extent.total += scale;
            extent.strongest = std::max(extent.strongest, scale);
        }
        const float faintest = thriftOf(scene.world.quality).faintest / std::max(extent.total, 1e-12F);
        extent.reach = std::min(emitter.distanceAt(faintest), kFar);
        boxes.push_back(Box{Vec3(extent.low), Vec3(extent.high)}.grown(extent.reach));
        m_extents.push_back(extent);
    }
    m_index = BoxIndex(boxes);
}

void DirectLight::forEachReaching(const Box& samples, const Receiver& receiver,
                                  FunctionRef<void(std::uint32_t, const Box&)> visit) const {
    const float faintest = thriftOf(m_scene.world.quality).faintest;
    m_index.forEachOverlapping(samples, [&](std::uint32_t index) {
        const Emitter& emitter = m_emitters[index];
        const Extent& extent = m_extents[index];
        if ((emitter.channels & receiver.channels) != 0 &&
            emitter.strengthAt(extent.gapTo(Vec3f(samples.min), Vec3f(samples.max))) * extent.total >= faintest) {
            visit(index, {Vec3(extent.low), Vec3(extent.high)});
        }
    });
}

void DirectLight::shine(const Subject& subject, Shadows shadows, Layers& layers) const {
    Pass(*this, subject, layers).run(shadows);
}

} // namespace trichord
