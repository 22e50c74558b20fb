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
    const std::uint64_t cut = counts[3] > 0 ? hashOf(plane) : 0;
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
            nextFront[-1].hash = hashWord(splitters[i].hash, cut);
            nextBack[-1].hash = hashWord(splitters[i].hash, ~cut);
        }
    }
    return {front, back};
}

struct Settings {
    TreeEffort effort;
    SubtreeCache* cache;
    const Progress& progress;
};

class Builder {
public:
    Builder(const Settings& settings, SubtreeCache::Subtree& out) : m_settings(settings), m_out(out) {}

    void build(Splitters splitters, std::size_t parentSize) {
        // Remembering a subtree each time the size falls to a quarter keeps a few copies of the tree, not one for
        // each of its levels.
        constexpr std::size_t kWorthRemembering = 16;
        if (m_settings.cache == nullptr || splitters.size() < kWorthRemembering ||
            std::bit_width(splitters.size()) / 2 == std::bit_width(parentSize) / 2) {
            split(splitters);
            return;
        }
        std::uint64_t key = 0;
        for (const Splitter& splitter : splitters) {
            key = hashWord(key, splitter.hash);
        }
        std::shared_ptr<const SubtreeCache::Subtree> subtree = m_settings.cache->find(key);
        if (!subtree) {
            const auto fresh = std::make_shared<SubtreeCache::Subtree>();
            Builder(m_settings, *fresh).split(splitters);
            m_settings.cache->add(key, fresh);
            subtree = fresh;
        }
        m_out.nodes.insert(m_out.nodes.end(), subtree->nodes.begin(), subtree->nodes.end());
        m_out.parts.push_back(std::move(subtree));
    }

private:
    void split(Splitters splitters) {
        std::vector<TreeNode>& nodes = m_out.nodes;
        const std::size_t self = nodes.size();
        nodes.emplace_back();
        if (splitters.empty()) {
            return;
        }
        m_settings.progress.throwIfCancelled();
        const Arena::Scope scope(m_scratch);
        const bool structural = splitters.front().structural;
        const auto detail = std::ranges::partition_point(splitters, &Splitter::structural);
        const SplitChoice choice =
            chooseSplit(structural ? Splitters(splitters.begin(), detail) : splitters, m_settings.effort, m_scratch);
        const Halves halves = partition(splitters, choice.plane, choice.planeNumber, m_scratch);

        constexpr std::size_t kWorthATask = 200;
        std::size_t back = 0;
        if (std::min(halves.front.size(), halves.back.size()) < kWorthATask) {
            build(halves.front, splitters.size());
            back = nodes.size();
            build(halves.back, splitters.size());
        } else {
            SubtreeCache::Subtree behind;
            parallelInvoke([&] { Builder(m_settings, m_out).build(halves.front, splitters.size()); },
                           [&] { Builder(m_settings, behind).build(halves.back, splitters.size()); });
            back = nodes.size();
            nodes.insert(nodes.end(), behind.nodes.begin(), behind.nodes.end());
            m_out.parts.insert(m_out.parts.end(), behind.parts.begin(), behind.parts.end());
        }
        nodes[self] = {
            .plane = choice.plane, .backOffset = static_cast<std::uint32_t>(back - self), .structural = structural};
    }

    const Settings& m_settings;
    SubtreeCache::Subtree& m_out;
    Arena& m_scratch = Arena::scratch();
};

/// Structural first, then by plane, otherwise keeping their order.
std::vector<Splitter> sorted(const std::vector<Splitter>& splitters, bool withHashes) {
    std::vector<std::uint64_t> keys(splitters.size());
    for (std::size_t index = 0; index < splitters.size(); ++index) {
        const Splitter& splitter = splitters[index];
        keys[index] =
            (splitter.structural ? 0 : std::uint64_t{1} << 63) | std::uint64_t{splitter.planeNumber} << 32 | index;
    }
    std::ranges::sort(keys);
    std::vector<Splitter> result(splitters.size());
    parallelRuns(result.size(), 2048, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            Splitter& splitter = result[index] = splitters[static_cast<std::uint32_t>(keys[index])];
            if (withHashes) {
                splitter.hash =
                    hashWord(hashOf(splitter.polygon()) + (splitter.structural ? 1 : 0), hashOf(*splitter.plane));
            }
        }
    });
    return result;
}

} // namespace

Tree buildTree(std::vector<Splitter> splitters, TreeEffort effort, SubtreeCache* cache, const Progress& progress) {
    splitters = sorted(splitters, cache != nullptr);
    SubtreeCache::Subtree whole;
    whole.nodes.reserve(3 * splitters.size() + 1);
    const Settings settings{effort, cache, progress};
    Builder(settings, whole).build(splitters, 0);
    if (cache != nullptr) {
        cache->keep(std::move(whole.parts));
    }
    return {std::move(whole.nodes)};
}

} // namespace trichord
