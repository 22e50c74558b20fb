#pragma once

#include "core/geometry/box.h"

#include <array>
#include <cstdint>
#include <vector>

namespace trichord {

/// Finds which of a fixed set of boxes overlap another.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Box> boxes);

    /// Calls `visit(index)` for each box that overlaps or touches this one, until it returns true.
    /// Boxes that miss by a float's rounding may be visited too.
    template <typename Visit>
    bool anyOverlapping(const Box& box, const Visit& visit) const {
        const Bounds query = narrow(box);
        for (std::size_t at = 0; at < m_nodes.size();) {
            const Node& node = m_nodes[at];
            // No short circuit: these branches would not predict.
            const int apart = int{node.bounds.min[0] > query.max[0]} | int{node.bounds.max[0] < query.min[0]} |
                              int{node.bounds.min[1] > query.max[1]} | int{node.bounds.max[1] < query.min[1]} |
                              int{node.bounds.min[2] > query.max[2]} | int{node.bounds.max[2] < query.min[2]};
            if (apart == 0 && node.size == 1 && visit(node.item)) {
                return true;
            }
            at += apart != 0 ? node.size : 1;
        }
        return false;
    }

    template <typename Visit>
    void forEachOverlapping(const Box& box, const Visit& visit) const {
        anyOverlapping(box, [&](std::uint32_t index) {
            visit(index);
            return false;
        });
    }

private:
    struct Bounds {
        std::array<float, 3> min;
        std::array<float, 3> max;
    };
    /// In preorder; `size` counts the nodes of the subtree, and only leafs have an item.
    struct Node {
        Bounds bounds;
        std::uint32_t size;
        std::uint32_t item;
    };

    /// Rounding to nearest keeps order, so boxes that overlap still do.
    static Bounds narrow(const Box& box) {
        const glm::vec3 min(box.min);
        const glm::vec3 max(box.max);
        return {{min.x, min.y, min.z}, {max.x, max.y, max.z}};
    }
    void build(std::span<Node> leafs, std::size_t at);

    std::vector<Node> m_nodes;
};

} // namespace trichord
