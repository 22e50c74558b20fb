#include "core/compile/tree_walls.h"

#include "core/base/function_ref.h"
#include "core/geometry/polytope.h"

namespace trichord {
namespace {

/// More than any hull reaches beyond its model's faces.
constexpr double kMargin = 256;

template <typename Node>
class WallFinder {
public:
    WallFinder(const CompiledLevel& level, const std::vector<Node>& nodes, FunctionRef<bool(std::int32_t)> isOpenLeaf)
        : m_planes(level.planes), m_nodes(nodes), m_isOpen(isOpenLeaf) {}

    std::vector<TreeWall> find(std::int32_t root, const Box& space) {
        visit(root, Polytope(space, m_arena), 0);
        return std::move(m_walls);
    }

private:
    using Reached = FunctionRef<void(Polygon, std::int32_t)>;

    void visit(std::int32_t at, const Polytope& cell, Polytope::Label depth) {
        if (at < 0 || cell.empty()) {
            return;
        }
        const Arena::Scope scope(m_arena);
        const auto [front, back] = m_nodes[at].children;
        const Plane& plane = m_planes[m_nodes[at].plane];
        const Polytope before = cell.behind(plane.flipped(), depth, m_arena);
        const Polytope behind = cell.behind(plane, depth, m_arena);
        if (!before.empty() && !behind.empty()) {
            collect(behind.face(depth, m_arena), plane.normal, front, back);
            collect(before.face(depth, m_arena), -plane.normal, back, front);
        }
        visit(front, before, depth + 1);
        visit(back, behind, depth + 1);
    }

    /// Keeps the parts of the polygon with open space in the subtree that it faces, and closed space in the other.
    void collect(Polygon polygon, const Vec3& normal, std::int32_t faced, std::int32_t other) {
        descend(polygon, normal, faced, [&](Polygon piece, std::int32_t leaf) {
            if (!m_isOpen(leaf)) {
                return;
            }
            std::vector<Polygon> closed;
            bool whole = true;
            descend(piece, -normal, other, [&](Polygon part, std::int32_t beyond) {
                if (m_isOpen(beyond)) {
                    whole = false;
                } else {
                    closed.push_back(part);
                }
            });
            for (const Polygon wall : whole ? std::vector{piece} : closed) {
                m_walls.push_back({{wall.begin(), wall.end()}, normal, static_cast<std::uint32_t>(~leaf)});
            }
        });
    }

    /// Splits the polygon among the leafs that touch it on the side that `toward` points to.
    void descend(Polygon polygon, const Vec3& toward, std::int32_t at, Reached reached) {
        if (polygon.size() < 3) {
            return;
        }
        while (at >= 0) {
            const Node& node = m_nodes[at];
            const Plane& plane = m_planes[node.plane];
            const PlaneSide side = sideOf(polygon, plane);
            if (side == PlaneSide::Across) {
                const PolygonHalves halves = splitPolygon(polygon, plane, m_arena);
                descend(halves.front, toward, node.children[0], reached);
                descend(halves.back, toward, node.children[1], reached);
                return;
            }
            const bool inFront = side == PlaneSide::On ? glm::dot(toward, plane.normal) > 0 : side == PlaneSide::Front;
            at = node.children[inFront ? 0 : 1];
        }
        reached(polygon, at);
    }

    const std::vector<Plane>& m_planes;
    const std::vector<Node>& m_nodes;
    FunctionRef<bool(std::int32_t)> m_isOpen;
    Arena m_arena;
    std::vector<TreeWall> m_walls;
};

/// A model's own bounds leave out its clip brushes.
Box spaceAround(const CompiledLevel& level, const CompiledModel& model) {
    Box space = model.bounds;
    for (const CollisionBrush& brush : level.collisionBrushes) {
        if (&level.models[brush.model] == &model) {
            space.add(Box{brush.bounds.min - model.origin, brush.bounds.max - model.origin});
        }
    }
    return space.empty() ? Box{Vec3(-kMargin), Vec3(kMargin)} : space.grown(kMargin);
}

} // namespace

std::vector<TreeWall> leafWalls(const CompiledLevel& level) {
    if (level.models.empty()) {
        return {};
    }
    const auto isSeenInto = [&](std::int32_t leaf) { return level.leafs[~leaf].contents < Contents::Detail; };
    const CompiledModel& world = level.models.front();
    return WallFinder(level, level.nodes, isSeenInto).find(world.rootNode, spaceAround(level, world));
}

std::vector<TreeWall> hullWalls(const CompiledLevel& level, const CompiledModel& model, int hull) {
    const auto isEmpty = [](std::int32_t leaf) { return leaf == ClipNode::kEmpty; };
    std::vector<TreeWall> walls =
        WallFinder(level, level.clipNodes, isEmpty).find(model.rootClipNodes[hull - 1], spaceAround(level, model));
    for (TreeWall& wall : walls) {
        for (Vec3& corner : wall.corners) {
            corner += model.origin;
        }
    }
    return walls;
}

} // namespace trichord
