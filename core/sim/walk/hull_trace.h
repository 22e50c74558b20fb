#pragma once

#include "core/compile/compiled_level.h"

namespace trichord {

struct HullTrace {
    /// Where the move ends, a little short of what it met.
    Vec3 end{0};
    double fraction = 1;
    /// Of what it met.
    Vec3 normal{0};
    bool startsSolid = false;
};

/// Moves the origin of Quake's player box through hull 1 of these models, as an engine does.
[[nodiscard]] HullTrace traceHull(const CompiledLevel& level, std::span<const std::uint32_t> models, const Vec3& from,
                                  const Vec3& to);

} // namespace trichord
