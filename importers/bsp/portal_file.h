#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

/// A `.prt` file, which editors draw and visibility tools read: PRT1, or PRT2 when detail makes clusters of leafs.
[[nodiscard]] std::string formatPortalFile(const CompiledLevel& level);

/// A `.pts` file: points along the leak trail, close enough together for an engine to draw as a line.
[[nodiscard]] std::string formatPointFile(std::span<const Vec3> trail);

} // namespace trichord
