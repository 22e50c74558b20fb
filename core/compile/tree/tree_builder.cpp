#include "core/compile/tree/tree_builder.h"

#include "core/base/parallel.h"

namespace trichord {
namespace {

using Splitters = std::span<const Splitter>;

struct Halves {
    Splitters front;
    Splitters back;
};

/// Keeps the order, and drops the splitters that lie in the plane.
Halves partition(Splitters splitters, const Plane& plane, std::optional<std::uint32_t> planeNumber, Arena& scratch) {
    // Wide enough for a float's rounding anywhere in the world.
    constexpr float kClear = 0.25F;
    const int axis = axisOf(plane);
    const auto place = static_cast<float>(plane.distance);
    const std::span<PlaneSide> placements = scratch.allocate<PlaneSide>(splitters.size());
    std::array<std::size_t, 4> counts{};
    for (std::size_t i = 0; i < splitters.size(); ++i) {
        const Splitter& splitter = splitters[i];
        if (axis >= 0 && splitter.min[axis] > place + kClear) {
            placements[i] = PlaneSide::Front;
        } else if (axis >= 0 && splitter.max[axis] < place - kClear) {
            placements[i] = PlaneSide::Back;
        } else {
            placements[i] = splitter.planeNumber == planeNumber ? PlaneSide::On : sideOf(splitter.polygon(), plane);
        }
        ++counts[static_cast<std::size_t>(placements[i])];
    }

    const std::span<Splitter> front = scratch.allocate<Splitter>(counts[1] + counts[3]);
    const std::span<Splitter> back = scratch.allocate<Splitter>(counts[2] + counts[3]);
    auto nextFront = front.begin();
    auto nextBack = back.begin();
    for (std::size_t i = 0; i < splitters.size(); ++i) {
        if (placements[i] == PlaneSide::Front) {
            *nextFront++ = splitters[i];
        } else if (placements[i] == PlaneSide::Back) {
            *nextBack++ = splitters[i];
        } else if (placements[i] == PlaneSide::Across) {
            const PolygonHalves halves = splitPolygon(splitters[i].polygon(), plane, scratch);
            *nextFront++ = splitters[i].withPolygon(halves.front);
            *nextBack++ = splitters[i].withPolygon(halves.back);
        }
    }
    return {front, back};
}

class Builder {
public:
    Builder(TreeEffort effort, const Progress& progress, std::vector<TreeNode>& nodes)
        : m_effort(effort), m_progress(progress), m_nodes(nodes) {}

    void build(Splitters splitters) {
        const std::size_t self = m_nodes.size();
        m_nodes.emplace_back();
        if (splitters.empty()) {
            return;
        }
        m_progress.throwIfCancelled();
        const Arena::Scope scope(m_scratch);
        const bool structural = splitters.front().structural;
        const auto detail = std::ranges::partition_point(splitters, &Splitter::structural);
        const SplitChoice choice =
            chooseSplit(structural ? Splitters(splitters.begin(), detail) : splitters, m_effort, m_scratch);
        const Plane& plane = choice.plane;
        const Halves halves = partition(splitters, plane, choice.planeNumber, m_scratch);

        constexpr std::size_t kWorthATask = 200;
        std::size_t back = 0;
        if (std::min(halves.front.size(), halves.back.size()) < kWorthATask) {
            build(halves.front);
            back = m_nodes.size();
            build(halves.back);
        } else {
            std::vector<TreeNode> backNodes;
            parallelInvoke([&] { Builder(m_effort, m_progress, m_nodes).build(halves.front); },
                           [&] { Builder(m_effort, m_progress, backNodes).build(halves.back); });
            back = m_nodes.size();
            m_nodes.insert(m_nodes.end(), backNodes.begin(), backNodes.end());
        }
        m_nodes[self] = {
            .plane = plane, .backOffset = static_cast<std::uint32_t>(back - self), .structural = structural};
    }

private:
    TreeEffort m_effort;
    const Progress& m_progress;
    std::vector<TreeNode>& m_nodes;
    Arena& m_scratch = Arena::scratch();
};

} // namespace

Tree buildTree(std::vector<Splitter> splitters, TreeEffort effort, const Progress& progress) {
    std::ranges::stable_sort(splitters, {}, [](const Splitter& splitter) {
        return (splitter.structural ? 0 : std::uint64_t{1} << 32) | splitter.planeNumber;
    });
    Tree tree;
    tree.nodes.reserve(3 * splitters.size() + 1);
    Builder(effort, progress, tree.nodes).build(splitters);
    return tree;
}

} // namespace trichord
