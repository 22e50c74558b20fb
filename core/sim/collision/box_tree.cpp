#include "core/sim/collision/box_tree.h"

#include <numeric>

namespace trichord {
namespace {

double halfArea(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Splits by the surface area heuristic, into a tree with two children to a node.
class BinaryBoxTree {
public:
    struct Branch {
        Box bounds;
        /// The first of two children or, in a leaf, the box.
        std::uint32_t index = 0;
        bool leaf = false;
    };

    BinaryBoxTree(std::span<const Box> boxes, std::size_t mostDepth)
        : branches(1), m_boxes(boxes), m_mostDepth(mostDepth), m_costFrom(boxes.size()), m_goesFirst(boxes.size()) {
        for (int axis = 0; axis < 3; ++axis) {
            m_sorted[axis].resize(boxes.size());
            std::iota(m_sorted[axis].begin(), m_sorted[axis].end(), 0);
            // Ties go by number, so that the tree is the same with any standard library.
            std::ranges::sort(m_sorted[axis], {}, [&](std::uint32_t item) {
                return std::pair(boxes[item].min[axis] + boxes[item].max[axis], item);
            });
        }
        build(0, 0, boxes.size(), 0);
    }

    std::vector<Branch> branches;

private:
    struct Split {
        double cost = std::numeric_limits<double>::infinity();
        int axis = 0;
        std::size_t at = 0;
    };

    Split cheapestSplit(std::size_t begin, std::size_t end) {
        Split best{.at = (begin + end) / 2};
        for (int axis = 0; axis < 3; ++axis) {
            Box bounds;
            for (std::size_t at = end - 1; at > begin; --at) {
                bounds.add(m_boxes[m_sorted[axis][at]]);
                m_costFrom[at] = halfArea(bounds) * static_cast<double>(end - at);
            }
            bounds = {};
            for (std::size_t at = begin + 1; at < end; ++at) {
                bounds.add(m_boxes[m_sorted[axis][at - 1]]);
                const double cost = m_costFrom[at] + halfArea(bounds) * static_cast<double>(at - begin);
                best = cost < best.cost ? Split{cost, axis, at} : best;
            }
        }
        return best;
    }

    void build(std::size_t branch, std::size_t begin, std::size_t end, std::size_t depth) {
        if (end - begin == 1) {
            branches[branch] = {m_boxes[m_sorted[0][begin]], m_sorted[0][begin], true};
            return;
        }
        // Halving from half-way down bounds the depth, whatever the boxes.
        const Split split = depth < m_mostDepth / 2 ? cheapestSplit(begin, end) : Split{.at = (begin + end) / 2};
        for (std::size_t at = begin; at < end; ++at) {
            m_goesFirst[m_sorted[split.axis][at]] = at < split.at;
        }
        for (std::vector<std::uint32_t>& items : m_sorted) {
            std::ranges::stable_partition(std::span(items).subspan(begin, end - begin),
                                          [&](std::uint32_t item) -> bool { return m_goesFirst[item]; });
        }
        const auto first = static_cast<std::uint32_t>(branches.size());
        branches.resize(first + 2);
        build(first, begin, split.at, depth + 1);
        build(first + 1, split.at, end, depth + 1);
        branches[branch] = {branches[first].bounds, first};
        branches[branch].bounds.add(branches[first + 1].bounds);
    }

    std::span<const Box> m_boxes;
    std::size_t m_mostDepth;
    std::array<std::vector<std::uint32_t>, 3> m_sorted;
    std::vector<double> m_costFrom;
    std::vector<bool> m_goesFirst;
};

/// Merges a binary tree's branches into wide nodes, so that the nodes' total area is least.
class NodeMerger {
public:
    NodeMerger(const std::vector<BinaryBoxTree::Branch>& branches, std::vector<BoxTree::Node>& nodes)
        : m_branches(branches), m_nodes(nodes), m_choices(branches.size()) {
        // Children come after their parents.
        for (std::size_t branch = branches.size(); branch-- > 0;) {
            if (!branches[branch].leaf) {
                choose(branch);
            }
        }
    }

    std::uint32_t addNode(std::uint32_t branch) {
        std::vector<std::uint32_t> children;
        gather(branch, BoxTree::kWidth, children);
        const auto self = static_cast<std::uint32_t>(m_nodes.size());
        m_nodes.emplace_back();
        BoxTree::Node node{};
        constexpr float kFar = std::numeric_limits<float>::infinity();
        for (std::size_t lane = 0; lane < BoxTree::kWidth; ++lane) {
            const Box bounds = lane < children.size() ? m_branches[children[lane]].bounds : Box();
            for (int axis = 0; axis < 3; ++axis) {
                const std::size_t side = 2 * static_cast<std::size_t>(axis);
                node.sides[side][lane] = std::nextafter(static_cast<float>(bounds.min[axis]), -kFar);
                node.sides[side + 1][lane] = std::nextafter(static_cast<float>(bounds.max[axis]), kFar);
            }
            if (lane < children.size()) {
                const BinaryBoxTree::Branch& child = m_branches[children[lane]];
                node.children[lane] = child.leaf ? child.index | BoxTree::kLeaf : addNode(children[lane]);
            }
        }
        m_nodes[self] = node;
        return self;
    }

private:
    /// The best way to fit a branch into some number of a node's lanes.
    struct Choice {
        double cost = 0;
        /// How many of them its first child gets; 0 if the branch stays whole, in one.
        std::size_t firstLanes = 0;
    };

    void choose(std::size_t branch) {
        const auto& first = m_choices[m_branches[branch].index];
        const auto& second = m_choices[m_branches[branch].index + 1];
        auto& own = m_choices[branch];
        for (std::size_t lanes = 2; lanes <= BoxTree::kWidth; ++lanes) {
            own[lanes] = {first[1].cost + second[lanes - 1].cost, 1};
            for (std::size_t share = 2; share < lanes; ++share) {
                const double cost = first[share].cost + second[lanes - share].cost;
                own[lanes] = cost < own[lanes].cost ? Choice{cost, share} : own[lanes];
            }
        }
        own[1] = {own[BoxTree::kWidth].cost + halfArea(m_branches[branch].bounds), 0};
        for (std::size_t lanes = 2; lanes < BoxTree::kWidth; ++lanes) {
            own[lanes] = own[1].cost < own[lanes].cost ? own[1] : own[lanes];
        }
    }

    void gather(std::uint32_t branch, std::size_t lanes, std::vector<std::uint32_t>& children) const {
        const std::size_t share = m_choices[branch][lanes].firstLanes;
        if (share == 0) {
            children.push_back(branch);
            return;
        }
        gather(m_branches[branch].index, share, children);
        gather(m_branches[branch].index + 1, lanes - share, children);
    }

    const std::vector<BinaryBoxTree::Branch>& m_branches;
    std::vector<BoxTree::Node>& m_nodes;
    std::vector<std::array<Choice, BoxTree::kWidth + 1>> m_choices;
};

} // namespace

BoxTree::BoxTree(std::span<const Box> boxes) {
    if (!boxes.empty()) {
        NodeMerger(BinaryBoxTree(boxes, kMaxDepth).branches, m_nodes).addNode(0);
    }
}

} // namespace trichord
