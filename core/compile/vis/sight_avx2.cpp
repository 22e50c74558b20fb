#ifdef __x86_64__

// Whatever other files share must be included before the switch to AVX2, or the linker might pick an AVX2 copy of it.
#include "core/compile/vis/bit_matrix.h"
#include "core/compile/vis/outline_tables.h"
#include "core/compile/vis/sight.h"

#include <immintrin.h>

#include <cmath>
#include <cstring>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define TRICHORD_LANES_AVX2
#include "core/compile/vis/beam_tracer.h"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

namespace trichord {

std::unique_ptr<SightTracer> makeAvx2SightTracer(const PortalGraph& graph, const Progress& progress) {
    return std::make_unique<avx2::BeamTracer>(graph, progress);
}

} // namespace trichord

#endif
