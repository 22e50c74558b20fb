#include "core/geometry/loose_octree.h"

#include "core/geometry/tolerance.h"

namespace trichord {

LooseOctree::Node& LooseOctree::descend(const Box& box, FunctionRef<void(Node&)> visit) {
    constexpr double kSmallestCell = 128;
    const Vec3 size = box.size();
    const double cell = std::max({size.x, size.y, size.z, kSmallestCell});
    std::uint32_t at = 0;
    Vec3 centre{0};
    for (double half = tolerance::kWorldLimit; half >= cell; half /= 2) {
        visit(m_nodes[at]);
        std::size_t octant = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const bool upper = box.centre()[axis] >= centre[axis];
            octant |= (upper ? 1U : 0U) << axis;
            centre[axis] += upper ? half / 2 : -half / 2;
        }
        if (m_nodes[at].children[octant] == 0) {
            m_nodes[at].children[octant] = static_cast<std::uint32_t>(m_nodes.size());
            m_nodes.emplace_back();
        }
        at = m_nodes[at].children[octant];
    }
    visit(m_nodes[at]);
    return m_nodes[at];
}

void LooseOctree::insert(std::uint32_t item, const Box& box) {
    const auto enter = [&](Node& node) {
        node.bounds.add(box);
        ++node.count;
    };
    descend(box, enter).items.emplace_back(item, box);
}

void LooseOctree::erase(std::uint32_t item, const Box& box) {
    const auto leave = [](Node& node) {
        if (--node.count == 0) {
            node.bounds = {};
        }
    };
    std::erase_if(descend(box, leave).items, [&](const auto& entry) { return entry.first == item; });
}

void LooseOctree::search(FunctionRef<bool(const Box&)> test, FunctionRef<void(std::uint32_t)> visit) const {
    for (std::vector<std::uint32_t> waiting{0}; !waiting.empty();) {
        const Node& node = m_nodes[waiting.back()];
        waiting.pop_back();
        if (node.count == 0 || !test(node.bounds)) {
            continue;
        }
        for (const auto& [item, box] : node.items) {
            if (test(box)) {
                visit(item);
            }
        }
        std::ranges::copy_if(node.children, std::back_inserter(waiting),
                             [](std::uint32_t child) { return child != 0; });
    }
}

} // namespace trichord
