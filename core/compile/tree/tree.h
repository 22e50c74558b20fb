#pragma once

#include "core/compile/compiled_level.h"
#include "core/geometry/polygon.h"

namespace trichord {

struct TreeNode {
    /// Faces up its axis.
    Plane plane;
    /// The front child comes next, and the back child this many nodes on; 0 in a leaf.
    std::uint32_t backOffset = 0;
    Contents contents = Contents::Empty;
    /// Structural nodes come above all others. Each subtree just below them is one cluster.
    bool structural = false;

    [[nodiscard]] bool isLeaf() const { return backOffset == 0; }
};

using NodeIndex = std::uint32_t;

/// A BSP tree in preorder. Offsets are relative, so a subtree can be moved by copying it.
/// Merging leafs leaves nodes behind that nothing reaches.
struct Tree {
    std::vector<TreeNode> nodes;

    [[nodiscard]] static NodeIndex front(NodeIndex node) { return node + 1; }
    [[nodiscard]] NodeIndex back(NodeIndex node) const { return node + nodes[node].backOffset; }

    [[nodiscard]] NodeIndex leafAt(const Vec3& point) const {
        NodeIndex at = 0;
        while (!nodes[at].isLeaf()) {
            at += nodes[at].plane.height(point) >= 0 ? 1 : nodes[at].backOffset;
        }
        return at;
    }
    [[nodiscard]] Contents contentsAt(const Vec3& point) const { return nodes[leafAt(point)].contents; }

    /// Makes one leaf of every two siblings with the same contents, as long as `mayMerge` allows those contents.
    template <typename MayMerge>
    void mergeLeafs(const MayMerge& mayMerge) {
        for (auto at = static_cast<NodeIndex>(nodes.size()); at-- > 0;) {
            if (nodes[at].isLeaf()) {
                continue;
            }
            const TreeNode& first = nodes[front(at)];
            const TreeNode& second = nodes[back(at)];
            if (first.isLeaf() && second.isLeaf() && first.contents == second.contents && mayMerge(first.contents)) {
                nodes[at] = first;
            }
        }
    }
    void mergeLeafs() {
        mergeLeafs([](Contents) { return true; });
    }

    /// Cuts the polygon down the subtree, and calls `visit(node, piece)` wherever `stopsAt(node, piece)` or there is
    /// a leaf, until `visit` returns true. Where it lies in a node's plane it goes to the side that `facing` points to.
    template <typename StopsAt, typename Visit>
    bool anyPiece(NodeIndex at, Polygon polygon, const Vec3& facing, Arena& scratch, const StopsAt& stopsAt,
                  const Visit& visit) const {
        while (!nodes[at].isLeaf()) {
            const Plane& plane = nodes[at].plane;
            const PlaneSide placement = sideOf(polygon, plane);
            if (stopsAt(nodes[at], placement)) {
                break;
            }
            if (placement == PlaneSide::Across) {
                const PolygonHalves halves = splitPolygon(polygon, plane, scratch);
                if (anyPiece(front(at), halves.front, facing, scratch, stopsAt, visit)) {
                    return true;
                }
                polygon = halves.back;
            }
            const bool toFront =
                placement == PlaneSide::Front || (placement == PlaneSide::On && glm::dot(plane.normal, facing) > 0);
            at = toFront ? front(at) : back(at);
        }
        return visit(at, polygon);
    }

    /// The same, down to the leafs.
    template <typename Visit>
    bool anyLeafTouched(NodeIndex at, Polygon polygon, const Vec3& facing, Arena& scratch, const Visit& visit) const {
        const Arena::Scope scope(scratch);
        return anyPiece(
            at, polygon, facing, scratch, [](const TreeNode&, PlaneSide) { return false; },
            [&](NodeIndex leaf, Polygon) { return visit(leaf); });
    }

    /// Calls `visit(leaf)` for each leaf of the subtree that may overlap the box.
    template <typename Visit>
    void forEachLeafNear(NodeIndex at, const Box& box, const Visit& visit) const {
        if (nodes[at].isLeaf()) {
            visit(at);
            return;
        }
        const double height = nodes[at].plane.height(box.centre());
        const double radius = glm::dot(glm::abs(nodes[at].plane.normal), box.size()) / 2;
        if (height + radius >= 0) {
            forEachLeafNear(front(at), box, visit);
        }
        if (height - radius <= 0) {
            forEachLeafNear(back(at), box, visit);
        }
    }
};

} // namespace trichord
