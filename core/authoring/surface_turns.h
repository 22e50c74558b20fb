#pragma once

#include "core/authoring/surfaces.h"

namespace trichord {

/// Counter-clockwise as seen from outside each brush. `rotateSurfaces` adds to the number in the file, which turns
/// opposite faces opposite ways.
[[nodiscard]] Result<> turnSurfacesAsSeen(Level& level, const FaceRefs& faces, double degrees);

} // namespace trichord
