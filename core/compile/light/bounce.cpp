#include "core/compile/light/bounce.h"

#include "core/base/hash.h"
#include "core/base/math.h"
#include "core/compile/light/light_memory.h"
#include "core/geometry/tolerance.h"

#include <atomic>
#include <set>

namespace trichord {
namespace {

/// What existing levels expect: light falls off with the square of the distance from here on, and is flat before.
constexpr float kNearest = 128;
/// The light from a whole hemisphere of white, for each unit that fell on it. With this, plain rooms from 128 to 1,024
/// units wide gain about as much from a bounce as ericw-tools gives them.
constexpr float kReturn = 1.72F;
/// Keeps a level whose bounces gain light from overflowing.
constexpr float kBrightest = 1e12F;

class Bouncer {
public:
    Bouncer(const LightScene& scene, const SampleSet& set, Exposure& exposure)
        : m_scene(scene), m_set(set), m_exposure(exposure), m_albedos(scene.faces.size(), Colour(0)),
          m_parted(scene.faces.size()) {}

    void findAlbedos(const LightSources& sources) {
        const WorldSettings& world = m_scene.world;
        std::vector<Colour> byTexture(m_scene.textures.size(), Colour(0.5F));
        for (std::uint32_t texture = 0; texture < byTexture.size() && world.bounceColourScale > 0; ++texture) {
            byTexture[texture] = glm::mix(Colour(0.5F), m_scene.averageColour(texture), world.bounceColourScale);
        }
        for (std::uint32_t face = 0; face < m_albedos.size(); ++face) {
            if (m_scene.traitsOf(face).bounces && !m_scene.surfaceOf(face).unlit && !sources.glows.contains(face)) {
                m_albedos[face] = byTexture[m_scene.surfaceOf(face).texture] * (kReturn * world.bounceScale);
            }
        }
    }

    void look(const Tracer& tracer, LightCache* cache, const Phase& phase) {
        phase.part(0, 0.05).forEach(m_parted.size(), [&](std::size_t face) {
            m_parted[face] = isParted(static_cast<std::uint32_t>(face), tracer) ? 1 : 0;
        });
        if (cache != nullptr) {
            std::vector<FaceReflectors> faces(m_parted.size());
            phase.part(0.05, 0.06).forEach(faces.size(), [&](std::size_t face) {
                faces[face] = reflectorsOf(static_cast<std::uint32_t>(face));
            });
            m_memory.emplace(cache->contents->bounce, m_scene, tracer.casters(), m_set, std::move(faces));
        }
        m_gather =
            chooseGatherPoints(tracer, m_set, m_exposure, m_memory ? &*m_memory : nullptr, phase.part(0.06, 0.25));

        const int count = m_scene.world.quality == LightQuality::Final ? 256 : 96;
        std::vector<Vec3f> directions;
        for (int index = 0; index < count; ++index) {
            const glm::vec2 point = discPoint(index, count);
            directions.emplace_back(point, std::sqrt(1 - glm::dot(point, point)));
        }
        // In sectors, so that the rays of a packet run alike.
        std::ranges::stable_sort(directions, {}, [&](const Vec3f& direction) {
            return std::floor(math::atan2(direction.y, direction.x) / math::kPi * (count / 32.0));
        });
        m_views.resize(m_gather.points.size());
        std::atomic<std::size_t> reused = 0;
        phase.part(0.25, 1).forEach(m_views.size(), [&](std::size_t point) {
            if (std::optional<GatherView> earlier = m_memory ? m_memory->recallView(point) : std::nullopt) {
                m_views[point] = std::move(*earlier);
                ++reused;
            } else {
                m_views[point] = viewFrom(m_set.samples[m_gather.points[point]], directions, tracer);
            }
        });
        if (cache != nullptr) {
            cache->reusedBounce =
                static_cast<double>(reused) / static_cast<double>(std::max<std::size_t>(m_views.size(), 1));
        }
    }

    void finish() {
        if (m_memory) {
            m_memory->remember(std::move(m_gather), std::move(m_views));
        }
    }

    void bounce(std::uint8_t style, const Phase& phase) {
        // What arrived at each sample in the last round.
        std::vector<Colour> arrived(m_set.samples.size(), Colour(0));
        for (std::size_t batch = 0; batch < m_set.batches.size(); ++batch) {
            for (const Blend blend : {Blend::Add, Blend::BounceOnly}) {
                const auto layer = m_exposure.batches[batch].find(style, blend);
                const auto into = arrived.begin() + m_set.batches[batch].samples.first;
                std::transform(layer.begin(), layer.end(), into, into, std::plus());
            }
        }
        std::vector<Colour> leaving(m_albedos.size());
        std::vector<Colour> gathered(m_views.size());
        const double rounds = m_scene.world.bounces;
        for (int round = 0; round < m_scene.world.bounces; ++round) {
            const Phase part = phase.part(round / rounds, (round + 1) / rounds);
            part.part(0, 0.2).forEach(leaving.size(), [&](std::size_t face) {
                leaving[face] = glm::min(meanOver(face, arrived) * m_albedos[face], kBrightest);
            });
            part.part(0.2, 0.6).forEach(gathered.size(), [&](std::size_t point) {
                gathered[point] = Colour(0);
                for (const Sighting& sighting : m_views[point].sightings) {
                    const std::size_t sample = sighting.reflector - leaving.size();
                    gathered[point] +=
                        sighting.share *
                        (sighting.reflector < leaving.size()
                             ? leaving[sighting.reflector]
                             : glm::min(arrived[sample] * m_albedos[m_set.samples[sample].face], kBrightest));
                }
            });
            part.part(0.6, 1).forEach(m_set.batches.size(),
                                      [&](std::size_t batch) { spread(batch, style, gathered, arrived); });
        }
    }

private:
    /// Detail walls and brush entities leave the face beneath them whole. Its mean would carry light under them.
    [[nodiscard]] bool isParted(std::uint32_t face, const Tracer& tracer) const {
        constexpr float kLift = 1.5F;
        constexpr float kShortOfTheCorner = 0.9F;
        const SceneFace& shape = m_scene.faces[face];
        std::vector<Ray> rays;
        for (const Vec3f& corner : m_scene.outlineOf(face)) {
            rays.push_back({shape.centre + shape.normal * kLift, kShortOfTheCorner, corner - shape.centre});
        }
        tracer.findBlocked(rays, {shape.model});
        return m_set.grids[face].luxels.count > 0 &&
               std::ranges::any_of(rays, [](const Ray& ray) { return ray.hit != Ray::kClear; });
    }

    /// Nothing where the ray ends on a luxel that has no light of its own.
    [[nodiscard]] std::optional<std::uint32_t> reflectorOf(const Ray& ray) const {
        if (m_parted[ray.hit] == 0) {
            return ray.hit;
        }
        const LuxelGrid& grid = m_set.grids[ray.hit];
        const Vec3 point =
            Vec3(ray.origin + ray.direction * ray.length) - m_scene.level.models[m_scene.faces[ray.hit].model].origin;
        const Vec2 texel = m_scene.surfaceOf(ray.hit).mapping.texel(point);
        const glm::ivec2 at = glm::clamp(glm::ivec2(glm::round(texel / double{FaceLightmap::kLuxelSize})) - grid.first,
                                         glm::ivec2(0), grid.size - 1);
        return reflectorAt(grid.luxelAt(at.x, at.y));
    }

    [[nodiscard]] std::optional<std::uint32_t> reflectorAt(std::uint32_t luxel) const {
        const std::uint32_t sample = m_set.sampleOf[luxel];
        if (sample == SampleSet::kNone || m_exposure.buried[sample] != 0) {
            return std::nullopt;
        }
        return static_cast<std::uint32_t>(m_albedos.size()) + sample;
    }

    [[nodiscard]] FaceReflectors reflectorsOf(std::uint32_t face) const {
        FaceReflectors found{.key =
                                 hashAll(0, m_scene.faces[face].model, m_albedos[face] == Colour(0), m_parted[face])};
        for (const Vec3f& corner : m_scene.outlineOf(face)) {
            found.key = hashVector(found.key, Vec3(corner));
            found.bounds.add(Vec3(corner));
        }
        if (m_parted[face] == 0) {
            found.numbers.push_back(face);
            return found;
        }
        const LuxelGrid& grid = m_set.grids[face];
        found.key =
            hashVector(hashVector(hashVector(found.key, Vec3(grid.origin)), Vec3(grid.across)), Vec3(grid.down));
        for (std::uint32_t luxel = 0; luxel < grid.luxels.count; ++luxel) {
            if (const std::optional<std::uint32_t> reflector = reflectorAt(grid.luxels.first + luxel)) {
                found.key = hashOfSample(hashWord(found.key, luxel), m_set.samples[*reflector - m_albedos.size()]);
                found.numbers.push_back(*reflector);
            }
        }
        return found;
    }

    GatherView viewFrom(const Sample& sample, std::span<const Vec3f> directions, const Tracer& tracer) const {
        // Each point turns the pattern differently, so that blending them hides it.
        const std::uint64_t hash =
            hashNumber(hashNumber(hashNumber(0, sample.position.x), sample.position.y), sample.position.z);
        const math::SinCos turn = math::sinCosTurns(static_cast<double>(hash % 4096) / 4096);
        const auto tangents = tangentsOf(sample.normal);
        const Vec3f right = tangents[0] * static_cast<float>(turn.cos) + tangents[1] * static_cast<float>(turn.sin);
        const Vec3f up = glm::cross(sample.normal, right);
        std::vector<Ray> rays(directions.size());
        std::ranges::transform(directions, rays.begin(), [&](const Vec3f& direction) {
            return Ray{sample.position, 4 * tolerance::kWorldLimit,
                       right * direction.x + up * direction.y + sample.normal * direction.z};
        });
        tracer.findHits(rays, {m_scene.faces[sample.face].model});

        Box reach{Vec3(sample.position), Vec3(sample.position)};
        std::vector<Sighting> view;
        view.reserve(rays.size());
        // Neighbouring rays often meet the same face: this remembers where it is in the list.
        std::array<std::uint16_t, 256> recent{};
        for (const Ray& ray : rays) {
            reach.add(Vec3(ray.origin + ray.direction * ray.length));
            if (ray.hit >= m_albedos.size() || m_albedos[ray.hit] == Colour(0) ||
                glm::dot(m_scene.faces[ray.hit].normal, ray.direction) > 0) {
                continue;
            }
            const std::optional<std::uint32_t> reflector = reflectorOf(ray);
            if (!reflector) {
                continue;
            }
            std::uint16_t& at = recent[*reflector % recent.size()];
            if (at >= view.size() || view[at].reflector != *reflector) {
                at = static_cast<std::uint16_t>(view.size());
                view.push_back({*reflector, 0});
            }
            view[at].share +=
                std::min(1.0F, ray.length * ray.length / (kNearest * kNearest)) / static_cast<float>(rays.size());
        }
        view.shrink_to_fit();
        return {std::move(view), reach};
    }

    [[nodiscard]] Colour meanOver(std::size_t face, std::span<const Colour> light) const {
        Colour sum(0);
        float count = 0;
        for (const std::uint32_t sample : m_set.grids[face].luxels.of(m_set.sampleOf)) {
            if (sample != SampleSet::kNone && m_exposure.buried[sample] == 0) {
                sum += light[sample];
                ++count;
            }
        }
        return sum / std::max(count, 1.0F);
    }

    void spread(std::size_t batch, std::uint8_t style, std::span<const Colour> gathered, std::span<Colour> arrived) {
        const Run samples = m_set.batches[batch].samples;
        const std::span<Colour> light = arrived.subspan(samples.first, samples.count);
        std::ranges::fill(light, Colour(0));
        for (const GatherPoints::Share& share : m_gather.shares[batch]) {
            light[share.lane] += gathered[share.point] * (static_cast<float>(share.weight) / GatherPoints::kWhole);
        }
        if (std::ranges::all_of(light, [](const Colour& colour) { return brightest(colour) < 0.05F; })) {
            return;
        }
        const DirtResponse dirt = m_scene.world.dirtIf(m_scene.world.dirt);
        const std::span<Colour> layer = m_exposure.batches[batch].at(style, Blend::Add);
        for (std::size_t lane = 0; lane < light.size(); ++lane) {
            light[lane] *= m_exposure.occlusion.empty() ? 1 : dirt.at(m_exposure.occlusion[samples.first + lane]);
            layer[lane] += light[lane];
        }
    }

    const LightScene& m_scene;
    const SampleSet& m_set;
    Exposure& m_exposure;
    GatherPoints m_gather;
    std::vector<Colour> m_albedos;
    std::vector<std::uint8_t> m_parted;
    std::vector<GatherView> m_views;
    std::optional<BounceMemory> m_memory;
};

} // namespace

void addBounce(const LightScene& scene, const Tracer& tracer, const LightSources& sources, const SampleSet& set,
               Exposure& exposure, LightCache* cache, const Phase& phase) {
    std::set<std::uint8_t> styles;
    for (const Emitter& emitter : sources.emitters) {
        if (emitter.blend == Blend::Add && (emitter.style == 0 || scene.world.bounceStyled)) {
            styles.insert(emitter.style);
        }
    }
    if (styles.empty() || scene.world.bounceScale == 0) {
        return;
    }
    Bouncer bouncer(scene, set, exposure);
    bouncer.findAlbedos(sources);
    bouncer.look(tracer, cache, phase.part(0, 0.9));
    const auto count = static_cast<double>(styles.size());
    for (double done = 0; const std::uint8_t style : styles) {
        bouncer.bounce(style, phase.part(0.9, 1).part(done / count, (done + 1) / count));
        ++done;
    }
    bouncer.finish();
}

} // namespace trichord
