#include "core/compile/compile.h"

#include "core/base/parallel.h"
#include "core/compile/assemble.h"
#include "core/compile/level_checks.h"
#include "core/compile/sky_box.h"
#include "core/compile/zones/zones.h"

#include <fmt/format.h>

namespace trichord {

struct GeometryCache::Contents {
    WorldCaches world;
    /// The last compile's models, by all that went into them.
    std::unordered_map<std::uint64_t, std::shared_ptr<ModelBuild>> models;
};

GeometryCache::GeometryCache() : contents(std::make_shared<Contents>()) {}

namespace {

/// A brush is immutable and a build keeps its brushes alive, so its address stands for all that it holds.
std::uint64_t keyOf(const Level& level, const ExportedLevel& exported, std::size_t model) {
    const ModelSource& source = exported.models[model];
    std::uint64_t key = hashVector(hashWord(std::hash<std::string>()(level.file), source.entity.value), source.origin);
    for (const SourceBrush& brush : source.brushes) {
        // Those of the sky box are made anew each time, from the others and the box.
        key = hashWord(hashWord(key, std::hash<const Brush*>()(brush.id ? brush.brush : nullptr)),
                       hashOf(brush.material));
        key = hashWord(key, std::uint64_t{brush.keys} << 1 | (brush.subtracts ? 1 : 0));
    }
    if (model == 0) {
        key = hashWord(key, exported.solidBackground ? 2 : 1);
        key = exported.skyBox.empty() ? key : hashVector(hashVector(key, exported.skyBox.min), exported.skyBox.max);
        for (const Occupant& occupant : exported.occupants) {
            key = hashVector(hashWord(key, std::uint64_t{occupant.entity.value} << 1 | (occupant.canLeak ? 1 : 0)),
                             occupant.position);
        }
    }
    return key;
}

void giveVerdict(const Level& level, const Survey& survey, bool hasBrushes, CompiledLevel& result) {
    result.verdict = hasBrushes ? survey.verdict : Verdict::NoBrushes;
    const auto warn = [&](std::string message) {
        result.diagnostics.push_back({Severity::Warning, std::move(message), {level.file}});
    };
    if (survey.hairlineGap) {
        warn(fmt::format("a hairline gap to the void near ({}) was closed; other compilers may find that it leaks",
                         formatVector(glm::round(*survey.hairlineGap))));
    }
    if (result.verdict == Verdict::NoBrushes) {
        warn("the world has no brushes");
    } else if (result.verdict == Verdict::NoEntities) {
        warn("no point entity stands in open space, so the level was not filled or tested for leaks; add an "
             "info_player_start");
    } else if (result.verdict == Verdict::Leak) {
        result.leakEntity = survey.leak.entity;
        result.leakTrail = survey.leak.trail;
        result.diagnostics.push_back(aboutEntity(
            level, survey.leak.entity, Severity::Error,
            fmt::format("the level leaks: {} at ({}) can reach the void; follow the trail and close the gap, or "
                        "move the entity inside",
                        level.entities.find(survey.leak.entity)->classname(),
                        formatVector(survey.leak.trail.front()))));
    }
}

void warnAboutZones(const Level& level, CompiledLevel& result) {
    if (!hasAuthoredZones(result)) {
        return;
    }
    for (const Diagnostic& warning : findZones(result).warnings) {
        result.diagnostics.push_back(
            warning.brush != 0 ? aboutBrush(level, BrushId{warning.brush}, warning.severity, warning.message)
                               : aboutEntity(level, EntityId{warning.entity}, warning.severity, warning.message));
    }
}

CompiledLevel compile(const Level& level, const CompileOptions& options, const Progress& progress) {
    Diagnostics diagnostics;
    ExportedLevel exported = exportLevel(level, diagnostics);
    closeWithSky(exported);
    GeometryCache::Contents* cache = options.cache != nullptr ? options.cache->contents.get() : nullptr;

    std::vector<std::shared_ptr<ModelBuild>> builds(exported.models.size());
    std::vector<std::uint64_t> keys(builds.size());
    const auto buildModel = [&](std::size_t model) {
        std::shared_ptr<ModelBuild>& build = builds[model];
        WorldCaches* caches = model == 0 ? partOf(cache, &GeometryCache::Contents::world) : nullptr;
        if (cache != nullptr) {
            keys[model] = keyOf(level, exported, model);
            const auto found = cache->models.find(keys[model]);
            build = found != cache->models.end() ? found->second : nullptr;
        }
        if (!build) {
            build = std::make_shared<ModelBuild>();
            build->level = level;
            build->source = exported.models[model];
            model == 0 ? shapeWorld(*build, exported, caches, progress) : shapeBrushEntity(*build, progress);
        }
        if (model == 0) {
            progress.report("Building trees and faces", 0.35);
        }
        buildHulls(*build, options.clipHulls ? 2 : 0, caches, progress);
    };
    parallelInvoke([&] { buildModel(0); },
                   [&] { parallelFor(builds.size() - 1, [&](std::size_t i) { buildModel(i + 1); }); });
    if (cache != nullptr) {
        cache->models.clear();
        for (std::size_t model = 0; model < builds.size(); ++model) {
            cache->models[keys[model]] = builds[model];
        }
    }

    progress.report("Assembling", 0.9);
    CompiledLevel result = assembleLevel(exported, builds, options.clipHulls);
    result.diagnostics = std::move(diagnostics);
    for (const auto& build : builds) {
        result.diagnostics.insert(result.diagnostics.end(), build->diagnostics.begin(), build->diagnostics.end());
    }
    if (const ModelBuild& world = *builds.front(); world.survey) {
        giveVerdict(level, *world.survey, !world.solids.all().empty(), result);
    }
    std::ranges::move(checkCompiledLevel(level, exported, result), std::back_inserter(result.diagnostics));
    warnAboutZones(level, result);
    return result;
}

} // namespace

std::optional<CompiledLevel> compileLevel(const Level& level, const CompileOptions& options, const Progress& progress) {
    std::optional<CompiledLevel> result;
    try {
        withThreads(options.threads, [&] { result = compile(level, options, progress); });
    } catch (const Cancelled&) {
        return std::nullopt;
    }
    return result;
}

} // namespace trichord
