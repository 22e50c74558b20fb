#include "core/compile/vis/sight.h"

#include "core/compile/vis/beam_tracer.h"

namespace trichord {

std::unique_ptr<SightTracer> makeSightTracer(const PortalGraph& graph, const Progress& progress,
                                             [[maybe_unused]] Instructions instructions) {
#ifdef __x86_64__
    if (instructions == Instructions::Best && __builtin_cpu_supports("avx2")) {
        return makeAvx2SightTracer(graph, progress);
    }
#endif
    return std::make_unique<baseline::BeamTracer>(graph, progress);
}

} // namespace trichord
