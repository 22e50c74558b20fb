#include "core/geometry/box_index.h"

#include "core/base/parallel.h"
#include "core/geometry/plane.h"

namespace trichord {

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    if (boxes.empty()) {
        return;
    }
    std::vector<Node> leafs;
    leafs.reserve(boxes.size());
    for (const Box& box : boxes) {
        leafs.push_back({narrow(box), 1, static_cast<std::uint32_t>(leafs.size())});
    }
    m_nodes.resize(2 * leafs.size() - 1);
    build(leafs, 0);
}

void BoxIndex::build(std::span<Node> leafs, std::size_t at) {
    if (leafs.size() == 1) {
        m_nodes[at] = leafs.front();
        return;
    }
    const auto position = [](const Node& node, int axis) { return node.bounds.min[axis] + node.bounds.max[axis]; };
    Box spread;
    for (const Node& leaf : leafs) {
        spread.add(Vec3(position(leaf, 0), position(leaf, 1), position(leaf, 2)));
    }
    const int axis = dominantAxis(spread.size());

    // The middle of the spread makes tighter boxes than the median, but a lopsided split must not repeat.
    const auto middle = static_cast<float>(spread.centre()[axis]);
    std::size_t lower = leafs.size() - std::ranges::partition(leafs, [&](const Node& leaf) {
                                           return position(leaf, axis) < middle;
                                       }).size();
    if (std::min(lower, leafs.size() - lower) <= leafs.size() / 16) {
        lower = leafs.size() / 2;
        std::ranges::nth_element(leafs, leafs.begin() + static_cast<std::ptrdiff_t>(lower), {},
                                 [&](const Node& leaf) { return position(leaf, axis); });
    }

    const auto first = [&] { build(leafs.first(lower), at + 1); };
    const auto second = [&] { build(leafs.subspan(lower), at + 2 * lower); };
    if (leafs.size() > 2048) {
        parallelInvoke(first, second);
    } else {
        first();
        second();
    }
    Node& node = m_nodes[at];
    node.size = static_cast<std::uint32_t>(2 * leafs.size() - 1);
    for (std::size_t i = 0; i < 3; ++i) {
        node.bounds.min[i] = std::min(m_nodes[at + 1].bounds.min[i], m_nodes[at + 2 * lower].bounds.min[i]);
        node.bounds.max[i] = std::max(m_nodes[at + 1].bounds.max[i], m_nodes[at + 2 * lower].bounds.max[i]);
    }
}

} // namespace trichord
