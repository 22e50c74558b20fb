#pragma once

#include "core/terrain/terrain.h"

// Where a new landscape goes, in level units.
namespace trichord {

/// The middle of the level's brushes, at the height of the flat ground, or under the lowest brush if there is none.
[[nodiscard]] Vec3 airfieldOf(const Level& level);

/// The origin that puts it along +x from every other landscape, and from the brushes unless it is flat.
[[nodiscard]] Vec3 freeSiteFor(const Level& level, const Landscape& landscape, double unitsPerFoot);

} // namespace trichord
