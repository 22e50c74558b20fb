#include "core/compile/model_build.h"

#include "core/base/parallel.h"
#include "core/compile/clip_hull.h"
#include "core/compile/csg/carve.h"
#include "core/compile/tree/tree_builder.h"

namespace trichord {
namespace {

/// To other compilers a grate is solid, so levels exist that only a grate seals. Nothing if there is no grate.
std::optional<std::vector<Solid>> withSolidGrates(std::vector<Solid> solids) {
    bool found = false;
    for (Solid& solid : solids) {
        if (solid.material.grate) {
            solid.material = {.clipHulls = solid.material.clipHulls};
            found = true;
        }
    }
    return found ? std::optional(std::move(solids)) : std::nullopt;
}

void buildDrawnHull(ModelBuild& build, SubtreeCache* cache, const Progress& progress) {
    const Survey* survey = build.survey ? &*build.survey : nullptr;
    const Box space = spaceAround(build.solids.bounds());
    Tree tree;
    const auto growTree = [&] {
        std::vector<Splitter> splitters = survey != nullptr ? survey->plugs : std::vector<Splitter>();
        splitters.reserve(splitters.size() + build.inner.size());
        for (const auto& [polygon, side, solid] : build.inner) {
            splitters.push_back(makeSplitter(polygon, side->plane, side->planeId, solid->material.structural));
        }
        tree = buildTree(std::move(splitters), TreeEffort::Careful, cache, progress);

        build.leafBounds.resize(tree.nodes.size());
        const auto contentsOf = [&](NodeIndex leaf, const Polytope& cell) {
            build.leafBounds[leaf] = cell.bounds();
            const Vec3 centre = cell.centre();
            const Contents contents =
                survey != nullptr ? survey->tree.contentsAt(centre) : build.solids.contentsAt(centre);
            return contents == Contents::Detail ? Contents::Solid : contents;
        };
        fillLeafs(tree, space, contentsOf, progress);
        // A node between open leafs may hold faces, and so may any node of a brush entity.
        tree.mergeLeafs([&](Contents contents) { return survey != nullptr && contents >= Contents::Sky; });
    };
    std::vector<Fragment> drawn;
    parallelInvoke(growTree, [&] { drawn = drawnFragments(build.inner, build.solids, build.pool, progress); });

    parallelInvoke(
        [&] { build.faces = buildFaces(drawn, tree, build.source.origin, survey != nullptr, build.pool, progress); },
        [&] {
            if (survey != nullptr && survey->verdict == Verdict::Sealed) {
                build.portals = findPortals(tree, space, PortalScope::Clusters, build.pool, progress);
            }
        });
    build.tree = std::move(tree);
}

} // namespace

void shapeWorld(ModelBuild& build, const ExportedLevel& exported, WorldCaches* caches, const Progress& progress) {
    progress.report("Shaping brushes", 0);
    std::vector<Solid> solids = solidsOf(build.level, build.source, build.pool, build.diagnostics);
    solids = carveSolids(std::move(solids), exported.solidBackground, build.pool, progress);

    progress.report("Finding the inside", 0.1);
    const bool voidIsSolid = exported.solidBackground && !solids.empty();
    FragmentCache* fragmentCache = partOf(partOf(caches, &WorldCaches::survey), &PassCache::fragments);
    const auto surveyWith = [&](std::vector<Solid> these) {
        build.solids = SolidSet(std::move(these));
        const std::vector<Fragment> boundary = boundaryFragments(build.solids, fragmentCache, build.pool, progress);
        const Survey& survey = build.survey.emplace(
            surveyLevel(build.solids, boundary, exported.occupants, voidIsSolid, caches, build.pool, progress));
        build.inner = innerFragments(boundary, survey.tree);
        return survey.verdict;
    };
    if (surveyWith(std::move(solids)) == Verdict::Leak) {
        if (auto hardened = withSolidGrates(build.solids.all())) {
            surveyWith(std::move(*hardened));
        }
    }
}

void shapeBrushEntity(ModelBuild& build, const Progress& progress) {
    build.solids = SolidSet(solidsOf(build.level, build.source, build.pool, build.diagnostics));
    build.inner = boundaryFragments(build.solids, nullptr, build.pool, progress);
}

void buildHulls(ModelBuild& build, int lastHull, WorldCaches* caches, const Progress& progress) {
    parallelFor(lastHull + 1, [&](std::size_t hull) {
        if (hull == 0 && build.tree.nodes.empty()) {
            buildDrawnHull(build, partOf(caches, &WorldCaches::drawnTree), progress);
        } else if (hull > 0 && build.clipHulls[hull - 1].nodes.empty()) {
            build.clipHulls[hull - 1] = buildClipHull(
                static_cast<int>(hull), build.solids, build.inner, build.survey ? &build.survey->tree : nullptr,
                caches != nullptr ? &caches->clipHulls[hull - 1] : nullptr, progress);
        }
    });
}

} // namespace trichord
