#include "core/compile/vis/visibility.h"

#include "core/base/parallel.h"
#include "core/compile/vis/ambience.h"
#include "core/compile/vis/sight.h"

#include <mutex>
#include <numeric>

namespace trichord {
namespace {

BitMatrix traceClusters(const CompiledLevel& level, const VisOptions& options, const Progress& progress) {
    constexpr std::size_t kClustersPerTask = 8;
    const PortalGraph graph(level);
    BitMatrix seen(graph.exits.size());
    std::mutex sharing;
    // A tracer's memory is as big as the graph, so tasks hand theirs on.
    std::vector<std::unique_ptr<SightTracer>> idle;
    std::size_t done = 0;
    parallelRuns(seen.size(), kClustersPerTask, [&](std::size_t begin, std::size_t end) {
        std::unique_lock lock(sharing);
        if (idle.empty()) {
            idle.push_back(makeSightTracer(graph, progress, options.instructions));
        }
        std::unique_ptr<SightTracer> tracer = std::move(idle.back());
        idle.pop_back();
        lock.unlock();

        std::vector<std::uint32_t> gates;
        for (std::size_t cluster = begin; cluster < end; ++cluster) {
            gates.resize(graph.exits[cluster].count);
            std::iota(gates.begin(), gates.end(), graph.exits[cluster].first);
            setBit(seen.row(cluster), cluster);
            tracer->trace(gates, options.quality, seen.row(cluster));
        }

        lock.lock();
        idle.push_back(std::move(tracer));
        done += end - begin;
        progress.report("Tracing visibility", static_cast<double>(done) / static_cast<double>(seen.size()));
    });
    // Each direction errs on the side of seeing, and in different places.
    seen.keepMutual();
    return seen;
}

} // namespace

std::optional<Visibility> computeVisibility(const CompiledLevel& level, const VisOptions& options,
                                            const Progress& progress) {
    Visibility result;
    if (level.verdict != Verdict::Sealed || level.clusterCount == 0) {
        return result;
    }
    try {
        withThreads(options.threads, [&] { result.clusters = traceClusters(level, options, progress); });
    } catch (const Cancelled&) {
        return std::nullopt;
    }
    result.ambience = ambienceOf(level, result.clusters);
    return result;
}

std::vector<std::uint32_t> leafsDrawnFrom(const CompiledLevel& level, const Visibility& visibility, const Vec3& eye) {
    const std::int32_t cluster = level.leafAt(eye).cluster;
    const Run world = level.models.front().leafs;
    std::vector<std::uint32_t> leafs;
    for (std::uint32_t leaf = world.first; leaf < world.first + world.count; ++leaf) {
        if (visibility.sees(cluster, level.leafs[leaf].cluster)) {
            leafs.push_back(leaf);
        }
    }
    return leafs;
}

std::vector<std::uint32_t> facesDrawnFrom(const CompiledLevel& level, const Visibility& visibility, const Vec3& eye) {
    std::vector<std::uint64_t> drawn(level.faces.size() / 64 + 1);
    for (const std::uint32_t leaf : leafsDrawnFrom(level, visibility, eye)) {
        for (const std::uint32_t face : level.leafs[leaf].faces.of(level.leafFaces)) {
            setBit(drawn, face);
        }
    }
    std::vector<std::uint32_t> faces;
    forEachBit(drawn, [&](std::size_t face) { faces.push_back(static_cast<std::uint32_t>(face)); });
    return faces;
}

} // namespace trichord
