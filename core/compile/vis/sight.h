#pragma once

#include "core/base/progress.h"
#include "core/compile/vis/portal_graph.h"
#include "core/compile/vis/visibility.h"

#include <memory>

namespace trichord {

/// Follows lines of sight through the graph. It keeps working memory, so each thread needs its own.
class SightTracer {
public:
    virtual ~SightTracer() = default;

    /// Sets the bit of every cluster that a line through one of the gates may reach; bits already set save work.
    /// Gates with the same `exitSide` should be next to one another.
    virtual void trace(std::span<const std::uint32_t> gates, VisQuality quality, std::span<std::uint64_t> seen) = 0;
};

[[nodiscard]] std::unique_ptr<SightTracer> makeSightTracer(const PortalGraph& graph, const Progress& progress,
                                                           Instructions instructions = Instructions::Best);

/// The same tracer compiled for AVX2, which the processor must have. Nothing where there is no such thing.
[[nodiscard]] std::unique_ptr<SightTracer> makeAvx2SightTracer(const PortalGraph& graph, const Progress& progress);

} // namespace trichord
