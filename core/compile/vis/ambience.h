#pragma once

#include "core/compile/vis/visibility.h"

namespace trichord {

/// For each cluster: a sound is at full volume wherever a face that makes it may be seen, and silent elsewhere.
[[nodiscard]] std::vector<AmbientLevels> ambienceOf(const CompiledLevel& level, const BitMatrix& seen);

} // namespace trichord
