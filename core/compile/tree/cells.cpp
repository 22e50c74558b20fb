#include "core/compile/tree/cells.h"

#include "core/base/parallel.h"

namespace trichord {
namespace {

/// Nodes in a front subtree from which it pays to make a task of it.
constexpr std::uint32_t kWorthATask = 500;

class Filler {
public:
    Filler(Tree& tree, FunctionRef<Contents(NodeIndex, const Polytope&)> contentsOf, const Progress& progress)
        : m_tree(tree), m_contentsOf(contentsOf), m_progress(progress) {}

    void fill(NodeIndex at, const Polytope& cell, Arena& scratch) const {
        TreeNode& node = m_tree.nodes[at];
        if (node.isLeaf()) {
            node.contents = cell.empty() ? Contents::Solid : m_contentsOf(at, cell);
            return;
        }
        const auto child = [&](NodeIndex index, const Plane& bound, Arena& arena) {
            const Arena::Scope scope(arena);
            fill(index, cell.behind(bound, at, arena), arena);
        };
        if (node.backOffset < kWorthATask) {
            child(Tree::front(at), node.plane.flipped(), scratch);
            child(m_tree.back(at), node.plane, scratch);
            return;
        }
        m_progress.throwIfCancelled();
        parallelInvoke([&] { child(Tree::front(at), node.plane.flipped(), Arena::scratch()); },
                       [&] { child(m_tree.back(at), node.plane, Arena::scratch()); });
    }

private:
    Tree& m_tree;
    FunctionRef<Contents(NodeIndex, const Polytope&)> m_contentsOf;
    const Progress& m_progress;
};

class PortalFinder {
public:
    PortalFinder(const Tree& tree, PortalScope scope, ArenaPool& pool, const Progress& progress,
                 std::vector<TreePortal>& out)
        : m_tree(tree), m_scope(scope), m_pool(pool), m_progress(progress), m_out(out), m_storage(pool.newArena()) {}

    void find(NodeIndex at, const Polytope& cell) {
        const TreeNode& node = m_tree.nodes[at];
        const Arena::Scope scope(m_scratch);
        const NodeIndex front = Tree::front(at);
        const NodeIndex back = m_tree.back(at);
        const Polytope behind = cell.behind(node.plane, at, m_scratch);
        if (!isClosed(front) && !isClosed(back)) {
            connect(at, behind.face(at, m_scratch));
        }
        const auto inFront = [&] { return cell.behind(node.plane.flipped(), at, m_scratch); };
        if (node.backOffset < kWorthATask || isEnd(m_tree.nodes[front]) || isEnd(m_tree.nodes[back])) {
            if (!isEnd(m_tree.nodes[front])) {
                find(front, inFront());
            }
            if (!isEnd(m_tree.nodes[back])) {
                find(back, behind);
            }
            return;
        }
        m_progress.throwIfCancelled();
        const Polytope frontCell = inFront();
        std::vector<TreePortal> backPortals;
        parallelInvoke([&] { PortalFinder(m_tree, m_scope, m_pool, m_progress, m_out).find(front, frontCell); },
                       [&] { PortalFinder(m_tree, m_scope, m_pool, m_progress, backPortals).find(back, behind); });
        m_out.insert(m_out.end(), backPortals.begin(), backPortals.end());
    }

    [[nodiscard]] bool isEnd(const TreeNode& node) const {
        return node.isLeaf() || (m_scope == PortalScope::Clusters && !node.structural);
    }

private:
    [[nodiscard]] bool isClosed(NodeIndex at) const {
        return m_tree.nodes[at].isLeaf() && m_tree.nodes[at].contents >= Contents::Sky;
    }

    /// Cuts the node's cross-section down both of its subtrees.
    void connect(NodeIndex at, Polygon section) {
        if (section.empty()) {
            return;
        }
        const Plane& plane = m_tree.nodes[at].plane;
        const auto stopsAt = [&](const TreeNode& node, PlaneSide) { return isEnd(node); };
        m_tree.anyPiece(Tree::front(at), section, plane.normal, m_scratch, stopsAt, [&](NodeIndex front, Polygon part) {
            return !isClosed(front) &&
                   m_tree.anyPiece(m_tree.back(at), part, -plane.normal, m_scratch, stopsAt,
                                   [&](NodeIndex back, Polygon piece) {
                                       if (!isClosed(back)) {
                                           m_out.push_back({m_storage.copy(piece), &plane, {front, back}});
                                       }
                                       return false;
                                   });
        });
    }

    const Tree& m_tree;
    PortalScope m_scope;
    ArenaPool& m_pool;
    const Progress& m_progress;
    std::vector<TreePortal>& m_out;
    Arena& m_storage;
    Arena& m_scratch = Arena::scratch();
};

} // namespace

Box spaceAround(const Box& bounds) {
    constexpr double kRoom = 32;
    return bounds.empty() ? Box{Vec3(-kRoom), Vec3(kRoom)} : bounds.grown(kRoom);
}

void fillLeafs(Tree& tree, const Box& space, FunctionRef<Contents(NodeIndex, const Polytope&)> contentsOf,
               const Progress& progress) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scope(scratch);
    Filler(tree, contentsOf, progress).fill(0, Polytope(space, scratch), scratch);
}

std::vector<TreePortal> findPortals(const Tree& tree, const Box& space, PortalScope scope, ArenaPool& pool,
                                    const Progress& progress) {
    Arena& scratch = Arena::scratch();
    const Arena::Scope scratchScope(scratch);
    std::vector<TreePortal> portals;
    PortalFinder finder(tree, scope, pool, progress, portals);
    if (!finder.isEnd(tree.nodes.front())) {
        finder.find(0, Polytope(space, scratch));
    }
    return portals;
}

} // namespace trichord
