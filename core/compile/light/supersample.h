#pragma once

#include "core/compile/light/direct_light.h"

namespace trichord {

/// Adds the direct light with sharp shadows, averaged over each sample's luxel: at four points, and at sixteen where
/// those disagree.
void supersample(const DirectLight& direct, const Tracer& tracer, std::span<const LuxelGrid> grids,
                 const Subject& subject, Layers& layers);

} // namespace trichord
