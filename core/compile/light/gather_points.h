#pragma once

#include "core/compile/light/layers.h"
#include "core/compile/light/phase.h"
#include "core/compile/light/samples.h"

namespace trichord {

class BounceMemory;

/// Bounced light changes slowly, so it is gathered at a few of the samples and blended between them.
struct GatherPoints {
    /// A gather point's part in one sample.
    struct Share {
        std::uint32_t point = 0;
        std::uint16_t lane = 0;
        /// A sample's weights add up to `kWhole`.
        std::uint16_t weight = 0;
    };
    static constexpr float kWhole = 65535;

    /// Indices of samples.
    std::vector<std::uint32_t> points;
    /// For each batch. A sample has shares only in points that it can see, whichever faces they lie on.
    std::vector<std::vector<Share>> shares;
};

/// `memory` may be null.
[[nodiscard]] GatherPoints chooseGatherPoints(const Tracer& tracer, const SampleSet& set, const Exposure& exposure,
                                              BounceMemory* memory, const Phase& phase);

} // namespace trichord
