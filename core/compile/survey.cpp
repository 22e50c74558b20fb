#include "core/compile/survey.h"

#include "core/base/parallel.h"
#include "core/compile/csg/grow.h"
#include "core/compile/tree/leaf_graph.h"
#include "core/compile/tree/tree_builder.h"

namespace trichord {
namespace {

bool seals(Contents contents) {
    return contents >= Contents::Sky;
}

/// From the point, back along a flood, until the trail has left the level's bounds or the flood's start is reached.
std::vector<Vec3> trailBack(const Vec3& start, NodeIndex leaf, const LeafGraph& graph,
                            const std::vector<std::uint32_t>& entered, const Box& bounds, const Vec3& seedPoint) {
    std::vector<Vec3> trail{start};
    while (entered[leaf] != LeafGraph::kSeed && (trail.size() < 2 || bounds.contains(trail.back()))) {
        const TreePortal& portal = graph.portals()[entered[leaf]];
        trail.push_back(centreOf(portal.polygon));
        leaf = portal.nodes[portal.nodes[0] == leaf ? 1 : 0];
    }
    if (trail.size() < 2 || bounds.contains(trail.back())) {
        trail.push_back(seedPoint);
    }
    return trail;
}

Tree quickTree(const SolidSet& solids, std::span<const Fragment> boundary, PassCache* cache, const Progress& progress) {
    auto splitters =
        parallelCollect<Splitter>(boundary.size(), 2048, [&](std::size_t begin, std::size_t end, auto& out) {
            for (const Fragment& fragment : boundary.subspan(begin, end - begin)) {
                if (fragment.solid->material.contents != Contents::Empty) {
                    out.push_back(makeSplitter(fragment.polygon, fragment.side->plane, fragment.side->planeId, false));
                }
            }
        });
    Tree tree = buildTree(std::move(splitters), TreeEffort::Quick, partOf(cache, &PassCache::subtrees), progress);
    const auto contentsOf = [&](NodeIndex, const Polytope& cell) { return solids.contentsAt(cell.centre()); };
    fillLeafs(tree, spaceAround(solids.bounds()), contentsOf, progress);
    tree.mergeLeafs();
    return tree;
}

class Surveyor {
public:
    Surveyor(const SolidSet& solids, std::span<const Fragment> boundary, PassCache* cache, const Progress& progress)
        : m_solids(solids), m_space(spaceAround(solids.bounds())), m_tree(quickTree(solids, boundary, cache, progress)),
          m_graph(m_tree.nodes.size(), findPortals(m_tree, m_space, PortalScope::Leafs, m_portalPool, progress)),
          m_voidPoint(m_space.max - Vec3(1.1, 1.3, 1.7)),
          m_void(m_graph.flood({m_tree.leafAt(m_voidPoint)}, [](const TreePortal&, NodeIndex) { return true; })) {}

    /// The one with the shortest trail. An entity that touches a wall may belong on either side, so it cannot leak.
    [[nodiscard]] std::optional<Leak> findLeak(std::span<const Occupant> occupants) const {
        std::optional<Leak> leak;
        for (const Occupant& occupant : occupants) {
            const NodeIndex leaf = m_tree.leafAt(occupant.position);
            if (occupant.canLeak && inVoid(leaf) &&
                !seals(m_solids.contentsAt(occupant.position, tolerance::kPlaneSnap))) {
                auto trail = trailBack(occupant.position, leaf, m_graph, m_void, m_solids.bounds(), m_voidPoint);
                if (!leak || trail.size() < leak->trail.size()) {
                    leak = {occupant.entity, std::move(trail)};
                }
            }
        }
        return leak;
    }

    /// The last point of the trail that is inside before the trail first reaches the void.
    [[nodiscard]] Vec3 exitPoint(std::span<const Vec3> trail) const {
        Vec3 last = trail.front();
        for (std::size_t leg = 1; leg < trail.size(); ++leg) {
            const auto steps = static_cast<int>(glm::distance(trail[leg - 1], trail[leg])) + 1;
            for (int step = 1; step <= steps; ++step) {
                const Vec3 point = glm::mix(trail[leg - 1], trail[leg], static_cast<double>(step) / steps);
                const NodeIndex leaf = m_tree.leafAt(point);
                if (inVoid(leaf)) {
                    return last;
                }
                last = seals(m_tree.nodes[leaf].contents) ? last : point;
            }
        }
        return last;
    }

    /// Keeps as void only the leafs that come near the void of a survey of thickened walls, and not near its inside.
    /// A leaf that runs through a gap thus stays open, and leaves no solid sliver in the room.
    void adoptVoidOf(const Surveyor& thickened) {
        std::vector<bool> touchesVoid(m_void.size());
        std::vector<bool> touchesInside(m_void.size());
        Arena& scratch = Arena::scratch();
        for (const TreePortal& portal : m_graph.portals()) {
            const auto note = [&](NodeIndex leaf) {
                if (!seals(thickened.m_tree.nodes[leaf].contents)) {
                    std::vector<bool>& touches = thickened.inVoid(leaf) ? touchesVoid : touchesInside;
                    touches[portal.nodes[0]] = touches[portal.nodes[1]] = true;
                }
                return false;
            };
            // A portal that lies along a wall is wholly within the thickening, so look just beyond it.
            for (const double offset : {-tolerance::kHairlineGap, tolerance::kHairlineGap}) {
                const Arena::Scope scope(scratch);
                const std::span<Vec3> moved = scratch.copy(portal.polygon);
                for (Vec3& corner : moved) {
                    corner += portal.plane->normal * offset;
                }
                thickened.m_tree.anyLeafTouched(0, moved, portal.plane->normal, scratch, note);
            }
        }
        for (std::size_t leaf = 0; leaf < m_void.size(); ++leaf) {
            m_void[leaf] = touchesVoid[leaf] && !touchesInside[leaf] ? LeafGraph::kSeed : LeafGraph::kUnreached;
        }
    }

    [[nodiscard]] Tree takeTree() { return std::move(m_tree); }

    [[nodiscard]] std::vector<NodeIndex> occupiedLeafs(std::span<const Occupant> occupants) const {
        std::vector<NodeIndex> leafs;
        for (const Occupant& occupant : occupants) {
            const Box touch = Box{occupant.position, occupant.position}.grown(tolerance::kOnPlane);
            m_tree.forEachLeafNear(0, touch, [&](NodeIndex leaf) {
                if (!seals(m_tree.nodes[leaf].contents) && !inVoid(leaf)) {
                    leafs.push_back(leaf);
                }
            });
        }
        return leafs;
    }

    /// With no occupied leafs, fills the void only. Returns the plugs.
    std::vector<Splitter> fill(std::vector<NodeIndex> occupied, Arena& storage) {
        const bool allInside = occupied.empty();
        const auto inside = m_graph.flood(occupied, [&](const TreePortal&, NodeIndex leaf) { return !inVoid(leaf); });
        const auto isInside = [&](NodeIndex leaf) {
            return allInside ? !inVoid(leaf) : inside[leaf] != LeafGraph::kUnreached;
        };
        const auto seeThrough = [&](NodeIndex leaf) { return m_tree.nodes[leaf].contents < Contents::Detail; };
        std::erase_if(occupied, [&](NodeIndex leaf) { return !seeThrough(leaf); });
        const auto seen = m_graph.flood(
            occupied, [&](const TreePortal&, NodeIndex leaf) { return seeThrough(leaf) && isInside(leaf); });

        std::vector<Splitter> plugs;
        // Numbers that no side's plane has.
        PlaneId plugId = ~PlaneId{0};
        for (const TreePortal& portal : m_graph.portals()) {
            if (isInside(portal.nodes[0]) != isInside(portal.nodes[1])) {
                const Plane& plane = storage.copy(std::span(portal.plane, 1)).front();
                plugs.push_back(makeSplitter(storage.copy(portal.polygon), plane, plugId -= 2, true));
            }
        }
        for (NodeIndex at = 0; at < m_tree.nodes.size(); ++at) {
            Contents& contents = m_tree.nodes[at].contents;
            if (!seals(contents) && !isInside(at)) {
                contents = Contents::Solid;
            } else if (!seals(contents) && !occupied.empty() && seen[at] == LeafGraph::kUnreached) {
                contents = Contents::Detail;
            }
        }
        m_tree.mergeLeafs();
        return plugs;
    }

private:
    [[nodiscard]] bool inVoid(NodeIndex leaf) const { return m_void[leaf] != LeafGraph::kUnreached; }

    const SolidSet& m_solids;
    Box m_space;
    Tree m_tree;
    ArenaPool m_portalPool;
    LeafGraph m_graph;
    Vec3 m_voidPoint;
    std::vector<std::uint32_t> m_void;
};

bool isInner(const Fragment& fragment, const Tree& survey, Arena& scratch) {
    const Material& material = fragment.solid->material;
    // Engines test for sky contents, so sky keeps its whole shape.
    if (material.kind == BrushKind::Sky) {
        return true;
    }
    const auto matters = [&](NodeIndex leaf) {
        const Contents contents = survey.nodes[leaf].contents;
        return contents < Contents::Detail || (material.structural && contents != Contents::Solid);
    };
    const Vec3& normal = fragment.side->plane.normal;
    return survey.anyLeafTouched(0, fragment.polygon, normal, scratch, matters) ||
           (!material.opaque() && survey.anyLeafTouched(0, fragment.polygon, -normal, scratch, matters));
}

} // namespace

Survey surveyLevel(const SolidSet& solids, std::span<const Fragment> boundary, std::span<const Occupant> occupants,
                   bool voidIsSolid, WorldCaches* caches, ArenaPool& pool, const Progress& progress) {
    Survey survey;
    Surveyor surveyor(solids, boundary, partOf(caches, &WorldCaches::survey), progress);
    if (const std::optional<Leak> anyGap = voidIsSolid ? std::nullopt : surveyor.findLeak(occupants)) {
        // Look again with thicker walls, which close every hairline gap whatever its shape.
        ArenaPool thickPool;
        std::vector<SideBits> sealing;
        std::ranges::transform(solids.all(), std::back_inserter(sealing),
                               [](const Solid& solid) { return seals(solid.material.contents) ? kAllSides : 0; });
        const Box coat = Box{Vec3(0), Vec3(0)}.grown(tolerance::kHairlineGap / 2);
        const SolidSet thick = growSolids(solids.all(), sealing, coat, thickPool, progress);
        PassCache* cache = partOf(caches, &WorldCaches::thickSurvey);
        const Surveyor thickened(
            thick, unionFragments(thick, partOf(cache, &PassCache::fragments), thickPool, progress), cache, progress);
        if (std::optional<Leak> leak = thickened.findLeak(occupants)) {
            return {.verdict = Verdict::Leak, .tree = surveyor.takeTree(), .leak = std::move(*leak)};
        }
        survey.hairlineGap = thickened.exitPoint(anyGap->trail);
        surveyor.adoptVoidOf(thickened);
    }
    std::vector<NodeIndex> occupied = surveyor.occupiedLeafs(occupants);
    survey.verdict = occupied.empty() ? Verdict::NoEntities : Verdict::Sealed;
    if (voidIsSolid || !occupied.empty()) {
        survey.plugs = surveyor.fill(std::move(occupied), pool.newArena());
    }
    survey.tree = surveyor.takeTree();
    return survey;
}

std::vector<Fragment> innerFragments(std::span<const Fragment> boundary, const Tree& survey) {
    return parallelCollect<Fragment>(boundary.size(), 512, [&](std::size_t begin, std::size_t end, auto& out) {
        Arena& scratch = Arena::scratch();
        std::ranges::copy_if(boundary.subspan(begin, end - begin), std::back_inserter(out),
                             [&](const Fragment& fragment) { return isInner(fragment, survey, scratch); });
    });
}

} // namespace trichord
