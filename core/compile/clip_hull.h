#pragma once

#include "core/compile/csg/fragments.h"
#include "core/compile/stage_caches.h"

namespace trichord {

/// The box, about its origin, of whatever moves through hull 1 or 2.
[[nodiscard]] Box moverBox(int hull);

/// A tree whose solid leafs are the places where the origin of that hull's box cannot be.
/// `inner` are the fragments of the drawn tree; with a survey, whatever it calls solid needs no surface here.
[[nodiscard]] Tree buildClipHull(int hull, const SolidSet& solids, std::span<const Fragment> inner, const Tree* survey,
                                 PassCache* cache, const Progress& progress);

} // namespace trichord
