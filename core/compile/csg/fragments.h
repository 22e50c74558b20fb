#pragma once

#include "core/base/progress.h"
#include "core/compile/csg/fragment_cache.h"

// Finds the parts of solids' sides that other solids leave uncovered.
namespace trichord {

/// Every surface across which contents change or that may be drawn, and the hints. Detail does not cover structure.
[[nodiscard]] std::vector<Fragment> boundaryFragments(const SolidSet& solids, FragmentCache* cache, ArenaPool& pool,
                                                      const Progress& progress);

/// The parts of those fragments that have a texture and that neither detail nor sky covers.
[[nodiscard]] std::vector<Fragment> drawnFragments(std::span<const Fragment> boundary, const SolidSet& solids,
                                                   ArenaPool& pool, const Progress& progress);

/// The surface of the union of the solids. Coplanar fragments may overlap.
[[nodiscard]] std::vector<Fragment> unionFragments(const SolidSet& solids, FragmentCache* cache, ArenaPool& pool,
                                                   const Progress& progress);

} // namespace trichord
