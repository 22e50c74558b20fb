#include "core/compile/level_builder.h"

#include "core/compile/vis/ambience.h"

#include <chrono>

namespace trichord {
namespace {

/// Runs a stage and notes its time. Throws `Cancelled` if it gives nothing.
template <typename Stage>
auto timed(double& seconds, const Stage& stage) {
    const auto start = std::chrono::steady_clock::now();
    auto result = stage();
    if (!result) {
        throw Cancelled();
    }
    seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return std::make_shared<const typename decltype(result)::value_type>(std::move(*result));
}

/// One build's stages, each of which adds to `build`.
struct Stages {
    const Level& level;
    const TextureSet& textures;
    const BuildSettings& settings;
    const Progress& progress;
    LevelBuild build;

    void geometry(double& seconds, bool clipHulls, GeometryCache* cache) {
        build.geometry = timed(seconds, [&] {
            return compileLevel(level, {settings.threads, clipHulls, cache}, progress);
        });
        gatherDiagnostics();
    }

    void visibility() {
        if (settings.vis) {
            build.visibility = timed(build.seconds.vis, [&] {
                return computeVisibility(*build.geometry, {*settings.vis, settings.threads}, progress);
            });
        }
    }

    void light(double& seconds, LightQuality quality, LightCache* cache = nullptr) {
        build.lighting = timed(seconds, [&] {
            return lightLevel(*build.geometry, textures, {quality, settings.threads, cache}, progress);
        });
        build.lightReused = cache != nullptr && cache->reused + cache->reusedBounce > 0;
        gatherDiagnostics();
    }

    void gatherDiagnostics() {
        build.diagnostics = build.geometry->diagnostics;
        if (build.lighting) {
            for (const Diagnostic& diagnostic : build.lighting->diagnostics) {
                build.diagnostics.emplace_back(diagnostic).place.file = level.file;
            }
        }
    }

    const LevelBuild& reach(BuildStage stage) {
        progress.throwIfCancelled();
        build.stage = stage;
        return build;
    }
};

/// Detail, textures and entities leave the portals as they were, and sight depends on nothing else.
bool haveSamePortals(const CompiledLevel& a, const CompiledLevel& b) {
    return a.verdict == b.verdict && a.clusterCount == b.clusterCount &&
           std::ranges::equal(a.portals, b.portals, [](const Portal& first, const Portal& second) {
               return first.clusters == second.clusters && first.corners == second.corners;
           });
}

} // namespace

std::optional<LevelBuild> buildLevel(const Level& level, const TextureSet& textures, const BuildSettings& settings,
                                     const Progress& progress) try {
    Stages stages{level, textures, settings, progress};
    stages.geometry(stages.build.seconds.faces, true, nullptr);
    stages.visibility();
    if (settings.light) {
        stages.light(stages.build.seconds.light, *settings.light);
    }
    return stages.reach(BuildStage::Finished);
} catch (const Cancelled&) {
    return std::nullopt;
}

std::optional<LevelBuild> withCleanLight(LevelBuild build, const Level& level, const TextureSet& textures,
                                         const BuildSettings& settings, const Progress& progress) try {
    Stages stages{level, textures, settings, progress, std::move(build)};
    if (stages.build.lightReused && settings.light) {
        stages.light(stages.build.seconds.light, *settings.light);
    }
    return stages.reach(BuildStage::Finished);
} catch (const Cancelled&) {
    return std::nullopt;
}

std::optional<LevelBuild> LevelBuilder::build(const Level& level, const TextureSet& textures,
                                              const BuildSettings& settings, const Progress& progress,
                                              Preview preview) try {
    Stages stages{level, textures, settings, progress};
    LevelBuild& build = stages.build;
    stages.geometry(build.seconds.faces, false, &m_geometry);
    preview(stages.reach(BuildStage::Faces));

    const bool relights = settings.light && *settings.light != LightQuality::Draft;
    if (settings.light) {
        stages.light(build.seconds.draftLight, LightQuality::Draft, &m_draftLight);
        preview(stages.reach(BuildStage::DraftLight));
    }

    stages.geometry(build.seconds.clipHulls, true, &m_geometry);
    if (settings.vis || relights) {
        preview(stages.reach(BuildStage::ClipHulls));
    }

    if (m_lastSeen.visibility && !m_lastSeen.visibility->empty() && m_lastVis == settings.vis &&
        haveSamePortals(*m_lastSeen.geometry, *build.geometry)) {
        build.visibility = timed(build.seconds.vis, [&] {
            const BitMatrix& seen = m_lastSeen.visibility->clusters;
            return std::optional(Visibility{seen, ambienceOf(*build.geometry, seen)});
        });
    } else {
        stages.visibility();
    }
    m_lastSeen = {.geometry = build.geometry, .visibility = build.visibility};
    m_lastVis = settings.vis;

    if (relights) {
        if (settings.vis) {
            preview(stages.reach(BuildStage::Visibility));
        }
        stages.light(build.seconds.light, *settings.light, &m_finishedLight);
    }
    return stages.reach(BuildStage::Finished);
} catch (const Cancelled&) {
    return std::nullopt;
}

} // namespace trichord
