#pragma once

#include "core/base/progress.h"
#include "core/compile/csg/solid.h"

namespace trichord {

/// How far a solid background reaches beyond the brushes.
constexpr double kBackgroundMargin = 64;

/// Turns an ordered list of additive and subtractive solids into additive ones that fill the same space, so that no
/// later stage needs to know about order. A wall left by a subtractive brush takes that brush's face.
[[nodiscard]] std::vector<Solid> carveSolids(std::vector<Solid> ordered, bool solidBackground, ArenaPool& pool,
                                             const Progress& progress);

} // namespace trichord
