#pragma once

#include "core/compile/light/layers.h"
#include "core/compile/light/samples.h"
#include "core/compile/light/sources.h"

namespace trichord {

/// Turns measured light into each face's lightmap: minimum light, range and gamma, and the four styles that matter
/// most.
void developLightmaps(const LightScene& scene, const LightSources& sources, const SampleSet& set,
                      const Exposure& exposure, const Progress& progress, Lighting& lighting);

} // namespace trichord
