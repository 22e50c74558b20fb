#include "core/sim/collision/box_tree.h"

#include "core/geometry/plane.h"

#include <numeric>

namespace trichord {
namespace {

double halfArea(const Box& box) {
    const Vec3 size = box.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Ties go by number, so that the tree is the same with any standard library.
void sortAlong(std::span<const Box> boxes, std::span<std::uint32_t> items, int axis) {
    std::ranges::sort(
        items, {}, [&](std::uint32_t item) { return std::pair(boxes[item].min[axis] + boxes[item].max[axis], item); });
}

/// How many of the sorted items go to the first child, by the surface area heuristic.
std::size_t cheapestSplit(std::span<const Box> boxes, std::span<const std::uint32_t> items) {
    std::vector<double> costFrom(items.size());
    Box bounds;
    for (std::size_t at = items.size() - 1; at > 0; --at) {
        bounds.add(boxes[items[at]]);
        costFrom[at] = halfArea(bounds) * static_cast<double>(items.size() - at);
    }
    bounds = {};
    std::size_t best = 1;
    for (std::size_t count = 1; count < items.size(); ++count) {
        bounds.add(boxes[items[count - 1]]);
        costFrom[count] += halfArea(bounds) * static_cast<double>(count);
        best = costFrom[count] < costFrom[best] ? count : best;
    }
    return best;
}

} // namespace

BoxTree::BoxTree(std::span<const Box> boxes) {
    if (boxes.empty()) {
        return;
    }
    std::vector<std::uint32_t> items(boxes.size());
    std::iota(items.begin(), items.end(), 0);
    m_nodes.reserve(2 * boxes.size());
    m_nodes.emplace_back();
    build(boxes, items, 0, 0);
}

void BoxTree::build(std::span<const Box> boxes, std::span<std::uint32_t> items, std::uint32_t node, int depth) {
    if (items.size() == 1) {
        m_nodes[node] = {boxes[items[0]], items[0]};
        return;
    }
    Box bounds;
    Box centres;
    for (const std::uint32_t item : items) {
        bounds.add(boxes[item]);
        centres.add(boxes[item].centre());
    }
    const int axis = dominantAxis(centres.size());
    sortAlong(boxes, items, axis);
    // Halving from half-way down bounds the depth, whatever the boxes.
    const std::size_t split = depth < kMaxDepth / 2 ? cheapestSplit(boxes, items) : items.size() / 2;
    const auto first = static_cast<std::uint32_t>(m_nodes.size());
    m_nodes[node] = {bounds, first, axis};
    m_nodes.resize(first + 2);
    build(boxes, items.first(split), first, depth + 1);
    build(boxes, items.subspan(split), first + 1, depth + 1);
}

} // namespace trichord
