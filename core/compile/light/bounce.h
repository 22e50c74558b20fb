#pragma once

#include "core/compile/light/layers.h"
#include "core/compile/light/phase.h"
#include "core/compile/light/samples.h"
#include "core/compile/light/sources.h"

namespace trichord {

/// Adds the light that faces pass on to each other. Rays are traced once, and serve every bounce and style.
void addBounce(const LightScene& scene, const Tracer& tracer, const LightSources& sources, const SampleSet& set,
               Exposure& exposure, LightCache* cache, const Phase& phase);

} // namespace trichord
