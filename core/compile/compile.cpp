#include "core/compile/compile.h"

#include "core/base/parallel.h"
#include "core/compile/assemble.h"
#include "core/compile/clip_hull.h"
#include "core/compile/csg/carve.h"
#include "core/compile/tree/tree_builder.h"

#include <fmt/format.h>

namespace trichord {
namespace {

class Compiler {
public:
    Compiler(const Level& level, const CompileOptions& options, const Progress& progress)
        : m_level(level), m_options(options), m_progress(progress), m_exported(exportLevel(level, m_diagnostics)) {}

    CompiledLevel run() && {
        std::vector<ModelBuild> builds(m_exported.models.size());
        parallelInvoke(
            [&] { buildWorld(builds.front()); },
            [&] { parallelFor(builds.size() - 1, [&](std::size_t i) { buildEntity(i + 1, builds[i + 1]); }); });

        m_progress.report("Assembling", 0.9);
        CompiledLevel result = assembleLevel(m_exported, builds);
        result.diagnostics = std::move(m_diagnostics);
        for (const ModelBuild& build : builds) {
            result.diagnostics.insert(result.diagnostics.end(), build.diagnostics.begin(), build.diagnostics.end());
        }
        giveVerdict(builds.front(), result);
        return result;
    }

private:
    void buildWorld(ModelBuild& build) const {
        m_progress.report("Shaping brushes", 0);
        std::vector<Solid> solids = solidsOf(m_level, m_exported.models.front(), build.pool, build.diagnostics);
        solids = carveSolids(std::move(solids), m_exported.solidBackground, build.pool, m_progress);

        m_progress.report("Finding the inside", 0.1);
        std::vector<Fragment> boundary = survey(solids, build);
        if (build.survey->verdict == Verdict::Leak && hardenGrates(solids)) {
            boundary = survey(solids, build);
        }

        m_progress.report("Building trees and faces", 0.35);
        buildHulls(m_exported.models.front(), innerFragments(boundary, build.survey->tree), build);
    }

    void buildEntity(std::size_t index, ModelBuild& build) const {
        const ModelSource& source = m_exported.models[index];
        build.solids = SolidSet(solidsOf(m_level, source, build.pool, build.diagnostics));
        buildHulls(source, boundaryFragments(build.solids, build.pool, m_progress), build);
    }

    std::vector<Fragment> survey(const std::vector<Solid>& solids, ModelBuild& build) const {
        build.solids = SolidSet(solids);
        std::vector<Fragment> boundary = boundaryFragments(build.solids, build.pool, m_progress);
        const bool voidIsSolid = m_exported.solidBackground && !solids.empty();
        build.survey = surveyLevel(build.solids, boundary, m_exported.occupants, voidIsSolid, build.pool, m_progress);
        return boundary;
    }

    /// To other compilers a grate is solid, so levels exist that only a grate seals. Returns whether there was one.
    static bool hardenGrates(std::vector<Solid>& solids) {
        bool found = false;
        for (Solid& solid : solids) {
            if (solid.material.grate) {
                solid.material = {.clipHulls = solid.material.clipHulls};
                found = true;
            }
        }
        return found;
    }

    void buildHulls(const ModelSource& source, const std::vector<Fragment>& inner, ModelBuild& build) const {
        const Tree* survey = build.survey ? &build.survey->tree : nullptr;
        const auto buildHull = [&](std::size_t hull) {
            if (hull == 0) {
                buildDrawnHull(source, inner, build);
            } else {
                build.clipHulls[hull - 1] =
                    buildClipHull(static_cast<int>(hull), build.solids, inner, survey, m_progress);
            }
        };
        parallelFor(m_options.clipHulls ? 3 : 1, buildHull);
    }

    void buildDrawnHull(const ModelSource& source, const std::vector<Fragment>& inner, ModelBuild& build) const {
        std::vector<Splitter> splitters = build.survey ? build.survey->plugs : std::vector<Splitter>();
        for (const Fragment& fragment : inner) {
            splitters.push_back(makeSplitter(fragment.polygon, fragment.side->plane, fragment.side->planeId,
                                             fragment.solid->material.structural));
        }
        build.tree = buildTree(std::move(splitters), TreeEffort::Careful, m_progress);

        const Box space = spaceAround(build.solids.bounds());
        build.leafBounds.resize(build.tree.nodes.size());
        const auto contentsOf = [&](NodeIndex leaf, const Polytope& cell) {
            build.leafBounds[leaf] = cell.bounds();
            const Vec3 centre = cell.centre();
            const Contents contents =
                build.survey ? build.survey->tree.contentsAt(centre) : build.solids.contentsAt(centre);
            return contents == Contents::Detail ? Contents::Solid : contents;
        };
        fillLeafs(build.tree, space, contentsOf, m_progress);
        if (build.survey) {
            build.tree.mergeLeafs([](Contents contents) { return contents >= Contents::Sky; });
        }

        const std::vector<Fragment> drawn = drawnFragments(inner, build.solids, build.pool, m_progress);
        build.faces = buildFaces(drawn, build.tree, source.origin, build.survey.has_value(), build.pool, m_progress);
        if (build.survey && build.survey->verdict == Verdict::Sealed) {
            build.portals = findPortals(build.tree, space, PortalScope::Clusters, build.pool, m_progress);
        }
    }

    void giveVerdict(const ModelBuild& world, CompiledLevel& result) const {
        const Survey& survey = *world.survey;
        result.verdict = world.solids.all().empty() ? Verdict::NoBrushes : survey.verdict;
        const auto warn = [&](std::string message) {
            result.diagnostics.push_back({Severity::Warning, std::move(message), {m_level.file}});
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
                m_level, survey.leak.entity, Severity::Error,
                fmt::format("the level leaks: {} at ({}) can reach the void; follow the trail and close the gap, or "
                            "move the entity inside",
                            m_level.entities.find(survey.leak.entity)->classname(),
                            formatVector(survey.leak.trail.front()))));
        }
    }

    const Level& m_level;
    const CompileOptions& m_options;
    const Progress& m_progress;
    Diagnostics m_diagnostics;
    ExportedLevel m_exported;
};

} // namespace

std::optional<CompiledLevel> compileLevel(const Level& level, const CompileOptions& options, const Progress& progress) {
    std::optional<CompiledLevel> result;
    try {
        withThreads(options.threads, [&] { result = Compiler(level, options, progress).run(); });
    } catch (const Cancelled&) {
        return std::nullopt;
    }
    return result;
}

} // namespace trichord
