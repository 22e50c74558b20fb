#pragma once

#include "core/geometry/box.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace trichord {

/// A bounding volume hierarchy over numbered boxes.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Visits, roughly nearest first, each box that comes within `margin` (on every axis) of the segment from `from`
    /// to `from + reach * delta`. The visitor may lower `reach`; below 0, the search ends.
    template <typename Visit>
    void trace(const Vec3& from, const Vec3& delta, double margin, const double& reach, const Visit& visit) const {
        if (m_nodes.empty()) {
            return;
        }
        const Vec3 inverse{inverseOf(delta.x), inverseOf(delta.y), inverseOf(delta.z)};
        const Vec3 high = from + (margin + kSlack);
        const Vec3 low = from - (margin + kSlack);
        std::array<std::uint32_t, kMaxDepth + 1> stack;
        stack[0] = 0;
        for (std::size_t size = 1; size > 0 && reach >= 0;) {
            const Node& node = m_nodes[stack[--size]];
            const Vec3 a = (node.bounds.min - high) * inverse;
            const Vec3 b = (node.bounds.max - low) * inverse;
            const double enter =
                std::max(std::max(std::min(a.x, b.x), std::min(a.y, b.y)), std::max(std::min(a.z, b.z), 0.0));
            const double leave =
                std::min(std::min(std::max(a.x, b.x), std::max(a.y, b.y)), std::min(std::max(a.z, b.z), reach));
            if (enter > leave) {
                continue;
            }
            if (node.axis < 0) {
                visit(node.index);
            } else {
                const std::uint32_t nearer = delta[node.axis] < 0 ? 1 : 0;
                stack[size++] = node.index + 1 - nearer;
                stack[size++] = node.index + nearer;
            }
        }
    }

private:
    static constexpr int kMaxDepth = 64;
    /// Level units. Keeps a segment that runs along a box's side from missing it.
    static constexpr double kSlack = 1e-6;

    struct Node {
        Box bounds;
        /// The first of two children or, in a leaf, the box.
        std::uint32_t index = 0;
        /// Along which the children are ordered; -1 in a leaf.
        std::int32_t axis = -1;
    };

    /// Finite, since 0 times infinity would poison the slab test.
    static double inverseOf(double value) { return std::abs(value) > 1e-100 ? 1 / value : 1e100; }
    void build(std::span<const Box> boxes, std::span<std::uint32_t> items, std::uint32_t node, int depth);

    std::vector<Node> m_nodes;
};

} // namespace trichord
