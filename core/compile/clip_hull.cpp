#include "core/compile/clip_hull.h"

#include "core/base/parallel.h"
#include "core/compile/csg/grow.h"
#include "core/compile/tree/cells.h"
#include "core/compile/tree/tree_builder.h"

namespace trichord {
namespace {

std::vector<SideBits> exposedSides(const SolidSet& solids, std::span<const Fragment> inner) {
    std::vector<SideBits> exposed(solids.all().size());
    for (const Fragment& fragment : inner) {
        exposed[fragment.solid - solids.all().data()] |= bitOf(fragment.side - fragment.solid->sides.data());
    }
    for (std::size_t index = 0; index < exposed.size(); ++index) {
        // Clip has no fragments, and liquid, where it collides, does not hide as solids do.
        if (solids.all()[index].material.kind < BrushKind::Fence) {
            exposed[index] = kAllSides;
        }
    }
    return exposed;
}

} // namespace

Box moverBox(int hull) {
    return hull == 1 ? Box{{-16, -16, -24}, {16, 16, 32}} : Box{{-32, -32, -24}, {32, 32, 64}};
}

Tree buildClipHull(int hull, const SolidSet& solids, std::span<const Fragment> inner, const Tree* survey,
                   PassCache* cache, const Progress& progress) {
    ArenaPool pool;
    std::vector<SideBits> exposed = exposedSides(solids, inner);
    for (std::size_t index = 0; index < exposed.size(); ++index) {
        if ((solids.all()[index].material.clipHulls >> hull & 1) == 0) {
            exposed[index] = 0;
        }
    }
    // A box that touches a solid with no exposed side touches an exposed one too, or is in the void.
    const SolidSet grown = growSolids(solids.all(), exposed, moverBox(hull), pool, progress);

    // A grown surface keeps well away from the real one, so one point tells which side of that it is on.
    const auto isBuried = [&](const Vec3& point) { return survey != nullptr && !isOpen(survey->contentsAt(point)); };
    const std::vector<Fragment> surface = unionFragments(grown, partOf(cache, &PassCache::fragments), pool, progress);
    auto splitters =
        parallelCollect<Splitter>(surface.size(), 1024, [&](std::size_t begin, std::size_t end, auto& out) {
            for (const Fragment& fragment : std::span(surface).subspan(begin, end - begin)) {
                if (!isBuried(centreOf(fragment.polygon))) {
                    out.push_back(makeSplitter(fragment.polygon, fragment.side->plane, fragment.side->planeId, false));
                }
            }
        });

    Tree tree = buildTree(std::move(splitters), TreeEffort::Careful, partOf(cache, &PassCache::subtrees), progress);
    const auto contentsOf = [&](NodeIndex, const Polytope& cell) {
        const Vec3 centre = cell.centre();
        return isBuried(centre) ? Contents::Solid : grown.contentsAt(centre);
    };
    fillLeafs(tree, spaceAround(grown.bounds()), contentsOf, progress);
    tree.mergeLeafs();
    return tree;
}

} // namespace trichord
