#include "core/compile/light/lighting.h"

#include "core/compile/light/bounce.h"
#include "core/compile/light/develop.h"
#include "core/compile/light/dirt.h"
#include "core/compile/light/light_memory.h"
#include "core/compile/light/supersample.h"

namespace trichord {
namespace {

bool hasMinimumLight(const LightScene& scene) {
    for (std::uint32_t face = 0; face < scene.faces.size(); ++face) {
        if (scene.traitsOf(face).minLight > 0) {
            return true;
        }
    }
    return scene.world.minLight > 0;
}

bool isBuried(const LightScene& scene, const Tracer& tracer, const Vec3f& point) {
    return scene.isSolidAt(point) || std::ranges::any_of(tracer.casters().models, [&](std::uint32_t model) {
               const CompiledModel& caster = scene.level.models[model];
               return caster.faces.count > 0 && caster.bounds.contains(Vec3(point) - caster.origin) &&
                      scene.isSolidAt(point, model);
           });
}

Exposure exposeToDirectLight(const LightScene& scene, const Tracer& tracer, const LightSources& sources,
                             const SampleSet& set, LightCache* cache, const Phase& phase) {
    const bool dirt = scene.world.minLightDirt.scale > 0 || scene.world.dirtIf(scene.world.dirt).scale > 0 ||
                      std::ranges::any_of(sources.emitters, [](const Emitter& light) { return light.dirt.scale > 0; });
    Exposure exposure{.batches = std::vector<Layers>(set.batches.size()),
                      .occlusion = std::vector<float>(dirt ? set.samples.size() : 0),
                      .buried = std::vector<std::uint8_t>(set.samples.size())};
    const DirectLight direct(scene, tracer, sources.emitters, phase.progress);
    const DirtMeter dirtMeter(scene, tracer);
    std::optional<LightMemory> memory;
    if (cache != nullptr) {
        memory.emplace(*cache->contents, scene, tracer.casters(), direct, sources.emitters, set);
    }
    const auto measure = [&](const Subject& subject, std::span<float> occlusion, Layers& layers) {
        if (!occlusion.empty()) {
            dirtMeter.measure(subject.samples, subject.receiver, occlusion);
        }
        if (scene.world.quality == LightQuality::Final) {
            direct.shine(subject, Shadows::Soft, layers);
            supersample(direct, tracer, set.grids, subject, layers);
        } else {
            direct.shine(subject, Shadows::Any, layers);
        }
    };
    std::atomic<std::size_t> reused = 0;
    phase.forEach(set.batches.size(), [&](std::size_t index) {
        const auto& [run, receiver] = set.batches[index];
        Subject subject{run.of(set.samples), {}, receiver};
        std::span<float> occlusion;
        if (dirt && receiver.dirt) {
            subject.occlusion = occlusion = std::span(exposure.occlusion).subspan(run.first, run.count);
        }
        Layers& layers = exposure.batches[index] = Layers(run.count);
        if (const BatchLight* earlier = memory ? memory->recall(index, subject) : nullptr) {
            layers = earlier->layers;
            std::copy_n(earlier->occlusion.begin(), occlusion.size(), occlusion.begin());
            ++reused;
        } else {
            measure(subject, occlusion, layers);
        }
        for (std::uint32_t lane = 0; lane < run.count; ++lane) {
            // Light has reached most samples, which is proof enough.
            exposure.buried[run.first + lane] =
                layers.amountAt(lane) == 0 && isBuried(scene, tracer, subject.samples[lane].position) ? 1 : 0;
        }
    });
    if (memory) {
        memory->remember(exposure);
        cache->reused = static_cast<double>(reused) / static_cast<double>(std::max<std::size_t>(set.batches.size(), 1));
    }
    exposure.models.resize(scene.level.models.size(), Layers(1));
    for (std::uint32_t index = 1; index < exposure.models.size(); ++index) {
        const CompiledModel& model = scene.level.models[index];
        if (model.faces.count > 0) {
            const Sample middle{.position = Vec3f(model.bounds.centre() + model.origin)};
            direct.shine({{&middle, 1}, {}, scene.receiverOf(model.faces.first)}, Shadows::Any, exposure.models[index]);
        }
    }
    return exposure;
}

Lighting light(const CompiledLevel& level, const TextureSet& textures, const LightOptions& options,
               const Progress& progress) {
    progress.report("light", 0);
    Lighting lighting{.faces = std::vector<FaceLightmap>(level.faces.size()), .fullBright = true};
    if (level.entities.empty() || level.models.empty()) {
        return lighting;
    }
    reportUnsupportedKeys(level, lighting.diagnostics);
    const LightScene scene(level, textures, options.quality, lighting.diagnostics);
    progress.throwIfCancelled();
    const LightSources sources = findSources(scene, lighting);
    mergeRepeats(lighting.diagnostics);
    if (sources.emitters.empty() && !hasMinimumLight(scene)) {
        return lighting;
    }

    Result<> prepared;
    std::optional<Tracer> tracer;
    LuxelLayout layout;
    parallelInvoke(
        [&] {
            prepared = Tracer::prepare();
            if (prepared) {
                Casters casters = findCasters(scene);
                progress.throwIfCancelled();
                tracer.emplace(std::move(casters));
            }
        },
        [&] { layout = layOutLuxels(scene, progress); });
    if (!prepared) {
        lighting.diagnostics.push_back(prepared.error());
        return lighting;
    }
    lighting.fullBright = false;
    const SampleSet set = placeSamples(scene, *tracer, std::move(layout), progress);
    const double directEnd = scene.world.bounces > 0 ? 0.6 : 0.95;
    Exposure exposure =
        exposeToDirectLight(scene, *tracer, sources, set, options.cache, {progress, "light", 0.05, directEnd});
    if (scene.world.bounces > 0) {
        addBounce(scene, *tracer, sources, set, exposure, options.cache, {progress, "bounce", directEnd, 0.95});
    }
    developLightmaps(scene, sources, set, exposure, progress, lighting);
    progress.report("light", 1);
    return lighting;
}

} // namespace

std::optional<Lighting> lightLevel(const CompiledLevel& level, const TextureSet& textures, const LightOptions& options,
                                   const Progress& progress) {
    std::optional<Lighting> lighting;
    try {
        withThreads(options.threads, [&] { lighting = light(level, textures, options, progress); });
    } catch (const Cancelled&) {
        return std::nullopt;
    }
    return lighting;
}

} // namespace trichord
